//! Finds a NaN or an infinity on the tick that made it, before it spreads or spoils a save.

use paperwick_api::outline;
use paperwick_state::fight::Fight;

/// The field's path and its value. `bytes` is only a buffer, kept so that a tick need not allocate.
pub fn first_unusable(fight: &Fight, bytes: &mut Vec<u8>) -> Option<String> {
    if fight.encode(bytes) {
        return None;
    }
    let text = format!("{fight:#?}");
    text.lines().enumerate().find_map(|(number, line)| {
        let value = line.trim().trim_end_matches(',').rsplit(": ").next()?;
        matches!(value, "NaN" | "inf" | "-inf")
            .then(|| format!("fight.{} {value}", outline::path_to(&text, number).join(".")))
    })
}
