//! Builds for the Long Night that between them have every line, rhyme and vow.

use paperwick_api::id::{KindId, LineId};
use paperwick_content::schema::LineSort;

#[derive(Default)]
struct Build {
    fighter: Option<KindId>,
    ribs: u8,
    options: String,
}

/// The options that play each.
pub fn with_every_line() -> Vec<String> {
    let content = super::shipped();
    let mut groups = Vec::<Vec<LineId>>::new();
    for (_, line) in content.lines.iter() {
        if let LineSort::Rhyme(first, second) = line.sort {
            groups.push(vec![first, second]);
        }
    }
    for entry in content.lines.entries().iter().filter(|it| !matches!(it.value.sort, LineSort::Rhyme(..))) {
        let id = LineId::named(&entry.name);
        if !groups.iter().any(|group| group.contains(&id)) {
            groups.push(vec![id]);
        }
    }
    let (room, mut builds) = (content.river.as_ref().unwrap().ribs, Vec::<Build>::new());
    for group in groups {
        let lines = || group.iter().map(|&id| &content.lines[id]);
        let fighter =
            lines().find_map(|it| if let LineSort::Own(kind) = it.sort { Some(kind) } else { None });
        let ribs: u8 = lines().map(|it| u8::from(it.is_for_a_rib()) + it.takes_ribs).sum();
        let fits = |it: &Build| {
            it.ribs + ribs <= room
                && it.fighter.zip(fighter).is_none_or(|(one, other)| one == other)
                && (lines().all(|line| line.is_for_a_rib()) || !it.options.contains("--vow"))
        };
        let place = builds.iter().position(fits).unwrap_or_else(|| {
            builds.push(Build::default());
            builds.len() - 1
        });
        let build = &mut builds[place];
        (build.fighter, build.ribs) = (build.fighter.or(fighter), build.ribs + ribs);
        for (&id, line) in group.iter().zip(lines()) {
            let option = if line.is_for_a_rib() { "line" } else { "vow" };
            build.options += &format!(" --{option} {}", content.lines.name(id));
        }
    }
    let options = |Build { fighter, options, .. }: Build| {
        let fighter = content.kinds.name(fighter.unwrap_or(KindId::named("heron")));
        format!("--mode night --fighter {fighter}{options}")
    };
    builds.into_iter().map(options).collect()
}
