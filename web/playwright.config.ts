import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const browser = execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"], { encoding: "utf8" }).trim();
const address = "http://127.0.0.1:8049";

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 1,
  // A busy machine can starve the audio thread. A test that passes only the second time is listed as flaky.
  retries: 1,
  reporter: "list",
  use: {
    baseURL: address,
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: browser },
  },
  webServer: { command: 'sirv "$SITE" --host 127.0.0.1 --port 8049 --dev --quiet', url: address },
});
