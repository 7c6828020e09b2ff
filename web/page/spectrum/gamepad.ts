// Gamepads, which a browser only lets a page look at.

/** As a Kempston's port gives them. */
export const JOYSTICK = { right: 1, left: 2, down: 4, up: 8, fire: 16 };

/** In milliseconds. */
const BETWEEN_LOOKS = 10;
const HALF_WAY = 0.5;
/** In the standard layout. */
const BUTTONS = { fire: [0, 1, 2, 3, 6, 7], start: [9], up: [12], down: [13], left: [14], right: [15] };

function pushesOf({ axes: [x = 0, y = 0], buttons }: Gamepad): Record<keyof typeof BUTTONS, boolean> {
  const has = (name: keyof typeof BUTTONS): boolean => BUTTONS[name].some((index) => buttons[index]?.pressed);
  const leans = { up: -y > HALF_WAY, down: y > HALF_WAY, left: -x > HALF_WAY, right: x > HALF_WAY };
  return { fire: has("fire"), start: has("start"), up: has("up") || leans.up, down: has("down") || leans.down, left: has("left") || leans.left, right: has("right") || leans.right };
}

/** `steer` is given nothing once the last one is unplugged. */
export function followGamepads(steer: (bits?: number) => void, onStart: () => void): void {
  let timer: ReturnType<typeof setInterval> | undefined;
  let hadStart = false;
  const look = (): void => {
    const pads = navigator.getGamepads().flatMap((pad) => (pad ? [pushesOf(pad)] : []));
    const pushed = Object.entries(JOYSTICK).filter(([name]) => pads.some((pad) => pad[name as keyof typeof JOYSTICK]));
    steer(pads.length > 0 ? pushed.reduce((bits, [, bit]) => bits | bit, 0) : undefined);
    const hasStart = pads.some((pad) => pad.start);
    if (hasStart && !hadStart) {
      onStart();
    }
    hadStart = hasStart;
  };
  const start = (): unknown => (timer ??= setInterval(look, BETWEEN_LOOKS));
  addEventListener("gamepadconnected", start);
  if (navigator.getGamepads?.().some(Boolean)) {
    start();
  }
}
