//! Commands that are printed for a person to paste.

use std::fmt::Display;

/// `text` as one argument, whatever it has in it.
pub fn quoted(text: impl Display) -> String {
    let text = text.to_string().replace('\0', "");
    if cfg!(windows) {
        quoted_for_windows(&text)
    } else {
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    }
}

/// ` --name value`, joined by `=` if the value would pass for an option.
pub fn option(name: &str, value: impl Display) -> String {
    let value = value.to_string();
    format!(" --{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

/// Double quotes suit both `cmd` and PowerShell. Where either would expand something in them, PowerShell's are used.
fn quoted_for_windows(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_-.:\\/".contains(it)) {
        text.to_owned()
    } else if text.contains(['$', '`', '"', '%']) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_quotes_that_expand_nothing() {
        let given = [r"C:\data", r"C:\my data & more", r"C:\$it's"];
        assert_eq!(given.map(quoted_for_windows), [r"C:\data", r#""C:\my data & more""#, r"'C:\$it''s'"]);
    }
}
