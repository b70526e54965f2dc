//! The built-in packs and the page are embedded, so a new file in them must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=repl/table/web");
}
