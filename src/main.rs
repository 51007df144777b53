//! The `ecb` command.

fn main() -> std::process::ExitCode {
    ecb::cli::main()
}
