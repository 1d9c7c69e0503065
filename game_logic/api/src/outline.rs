//! Where a line is, in a text that indents by nesting, as `{:#?}` and pretty JSON do.

/// The field names and list indices that lead to line number `line`, from the outside in. Lines count from 0.
pub fn path_to(text: &str, line: usize) -> Vec<String> {
    // For each level that is open: its indent, and its label or else its place among its fellows.
    let mut open: Vec<(usize, Option<&str>, usize)> = Vec::new();
    for line in text.lines().take(line + 1) {
        let words = line.trim_start();
        let indent = line.len() - words.len();
        open.retain(|level| level.0 <= indent);
        if !words.starts_with(['}', ']', ')']) {
            let place = open.pop_if(|level| level.0 == indent).map_or(0, |level| level.2 + 1);
            let label = words.split_once(": ").map(|(label, _)| label.trim_matches('"'));
            open.push((indent, label, place));
        }
    }
    open.iter()
        .skip(1)
        .map(|&(_, label, place)| label.map_or_else(|| place.to_string(), str::to_owned))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_named_by_the_fields_and_indices_around_it() {
        let text =
            serde_json::to_string_pretty(&serde_json::json!({ "a": 1, "b": [{ "c": 2 }, { "c": [3, 4] }] }));
        let text = text.unwrap();
        let path_of =
            |word| path_to(&text, text.lines().position(|line| line.contains(word)).unwrap()).join(".");
        assert_eq!(["1", "2", "4"].map(path_of), ["a", "b.0.c", "b.1.c.1"]);
    }
}
