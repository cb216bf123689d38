//! The lessons are embedded as a folder, and Cargo would not notice a new file in it.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
}
