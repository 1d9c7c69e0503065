//! The player's own `gamecontrollerdb.txt`, which teaches SDL the controllers that it does not know.

use std::io::ErrorKind;
use std::path::Path;

use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use paperwick_content::text;
use sdl2::GameControllerSubsystem;

pub const FILE: &str = "gamecontrollerdb.txt";

/// Reads the file in `folder`, if there is one. Fails with what to tell the player.
pub fn load(folder: &Path, subsystem: &GameControllerSubsystem) -> Result<(), String> {
    let bytes = match read_at_most(&folder.join(FILE), LARGEST_FILE) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(()),
        read => read.map_err(|error| format!("{FILE} cannot be read: {error}."))?,
    };
    let text = text::decode(FILE, &bytes).map_err(|problem| problem.to_string())?;
    // Line by line, because SDL's own reader passes in silence over any line that names no platform.
    let refused: Vec<_> = lines_for(sdl2::get_platform(), &text)
        .filter_map(|(number, line)| Some((number, subsystem.add_mapping(line).err()?)))
        .collect();
    match refused.first() {
        None => Ok(()),
        Some((number, cause)) => Err(format!(
            "{FILE}:{number} is not a controller's mapping ({cause}). Lines skipped: {}.",
            refused.len()
        )),
    }
}

fn lines_for<'a>(platform: &'a str, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let is_for_here = move |line: &str| {
        let named = line.split(',').find_map(|field| field.trim().strip_prefix("platform:"));
        named.is_none_or(|named| named.eq_ignore_ascii_case(platform))
    };
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(move |(_, line)| !line.is_empty() && !line.starts_with('#') && is_for_here(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_other_platforms_are_passed_over() {
        let text =
            "# Linux\r\n\r\n1,One,a:b0,platform:Windows,\r\n2,Two,a:b1,platform:Linux,\r\n 3,Three,a:b2\r\n";
        let lines: Vec<_> = lines_for("Linux", text).collect();
        assert_eq!(lines, [(4, "2,Two,a:b1,platform:Linux,"), (5, "3,Three,a:b2")]);
    }
}
