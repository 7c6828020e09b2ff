fn main() -> std::process::ExitCode {
    typein::cli::main()
}
