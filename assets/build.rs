//! Cargo would not notice a new file in a folder that is embedded.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
