//! The `ttt` command.

fn main() -> std::process::ExitCode {
    ttt::main()
}
