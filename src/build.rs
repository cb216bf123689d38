//! Lessons and catalogues are embedded as folders, and Cargo would not notice a new file in one.

fn main() {
    for path in ["lessons", "assets/messages"] {
        println!("cargo::rerun-if-changed={path}");
    }
}
