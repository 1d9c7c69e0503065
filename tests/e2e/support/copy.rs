//! Copies of the project's files, for tests that edit them.

use std::fs;
use std::path::Path;

/// Makes the folder `to` the same as `from`. A file that is right already keeps its time, and its build.
pub fn mirror(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(to).unwrap().map(Result::unwrap) {
        if !from.join(entry.file_name()).exists() {
            fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path())).unwrap();
        }
    }
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            mirror(&entry.path(), &copy);
        } else if let Ok(bytes) = fs::read(entry.path()) {
            write_if_different(&copy, &bytes);
        }
    }
}

pub fn write_if_different(path: &Path, bytes: &[u8]) {
    if fs::read(path).ok().as_deref() != Some(bytes) {
        fs::write(path, bytes).unwrap();
    }
}

/// Saves as many editors do: to another name, which is then moved over the file.
pub fn save_by_rename(path: &Path, bytes: impl AsRef<[u8]>) {
    let draft = path.with_extension("tmp");
    fs::write(&draft, bytes).unwrap();
    fs::rename(draft, path).unwrap();
}

/// `text` with the value of the first field called `field` replaced.
pub fn with_value(text: &str, field: &str, value: &str) -> String {
    let start =
        text.find(&format!("{field}: ")).unwrap_or_else(|| panic!("there is no {field}")) + field.len() + 2;
    let end = start + text[start..].find([',', ')']).unwrap();
    format!("{}{value}{}", &text[..start], &text[end..])
}
