mod cli;
mod lsp;
#[cfg(feature = "window")]
mod window;

fn main() -> std::process::ExitCode {
    cli::main()
}
