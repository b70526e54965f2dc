//! What Cargo cannot tell by itself.

fn main() {
    // The built-in packs and the page are embedded, so a new file in them must rebuild the program.
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=repl/table/web");

    // Windows gives the main thread a stack of 1 MB, and a script may need the 8 MB that other systems give it.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:16777216");
    } else if target.contains("windows") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,16777216");
    }
}
