//! The `rulekeeper` program.

fn main() -> std::process::ExitCode {
    rulekeeper::run()
}
