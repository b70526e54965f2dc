//! The `rulekeeper` program.

/// Lua and the state allocate many small things, which this does faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rulekeeper::run()
}
