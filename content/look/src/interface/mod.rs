//! The look and words of menus and the HUD. The files in `interface/` say what each value means.

mod achievement;
mod company;
mod style;
mod words;

pub use achievement::*;
pub use company::*;
use paperwick_api::id::{KindId, ShapeId};
use paperwick_api::input::Action;
use paperwick_base::loader::Loader;
use serde::Deserialize;
pub use style::*;
pub use words::*;

const STYLE: &str = "interface/style.ron";
const GUIDE: &str = "interface/guide.ron";
const COMPANY: &str = "interface/company.ron";
const ACHIEVEMENTS: &str = "interface/achievements.ron";

#[derive(Clone, Debug)]
pub struct Interface {
    pub style: Style,
    pub words: Words,
    pub company: Company,
    pub guide: Guide,
    pub achievements: Vec<Achievement>,
}

/// What the game teaches.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    pub hints: Vec<Hint>,
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub actions: Vec<Action>,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub text: String,
    #[serde(default)]
    pub actions: Vec<Action>,
    #[serde(default)]
    pub emblem: Option<ShapeId>,
    #[serde(default)]
    pub foe: Option<KindId>,
}

impl Interface {
    pub fn load(loader: &mut Loader) -> Option<Self> {
        let (style, words) = (loader.file(STYLE), loader.file("interface/words.ron"));
        let company = loader.file(COMPANY);
        let (guide, achievements) = (loader.file(GUIDE), loader.file(ACHIEVEMENTS));
        Some(Self {
            style: style?,
            words: words?,
            company: company?,
            guide: guide?,
            achievements: achievements?,
        })
    }

    pub fn check(&self, is_boss: &dyn Fn(KindId) -> bool, loader: &mut Loader) {
        self.company.check(is_boss, &mut loader.checker(COMPANY));
        self.style.check(&mut loader.checker(STYLE));
        Achievement::check_all(&self.achievements, &mut loader.checker(ACHIEVEMENTS));
        let (guide, checker) = (&self.guide, &mut loader.checker(GUIDE));
        checker.require(
            (1..=6).contains(&guide.chapters.len()),
            "chapters",
            "there is room for 1 to 6 chapters",
        );
        for (index, chapter) in guide.chapters.iter().enumerate() {
            let field = format!("chapters{}", ".lessons".repeat(index + 1));
            checker.require(chapter.lessons.len() <= 7, &field, "a chapter has room for 7 lessons");
        }
        for (index, hint) in guide.hints.iter().enumerate() {
            let field = format!("hints{}", ".actions".repeat(index + 1));
            checker.require((1..=2).contains(&hint.actions.len()), &field, "a hint shows 1 or 2 actions");
        }
    }
}
