//! Inkroad's content. The files in `inkroad/` say what each value means.

mod cast;
mod dictionary;
mod directions;
mod fleet;
mod ideas;
pub mod letters;
mod list;
mod road;
mod rules;
mod signs;
mod story;
mod themes;
mod upgrades;

use std::collections::BTreeMap;

pub use cast::*;
pub use dictionary::*;
pub use directions::*;
pub use fleet::*;
pub use ideas::*;
use paperwick_api::Name;
use paperwick_base::loader::Loader;
pub use road::*;
pub use rules::*;
pub use signs::*;
pub use story::*;
pub use themes::*;
pub use upgrades::*;

use crate::Content;

const RULES: &str = "inkroad/rules.ron";
const ROAD: &str = "inkroad/road.ron";
const FOES: &str = "inkroad/foes.ron";
const KIT: &str = "inkroad/kit.ron";
const CAST: &str = "inkroad/cast.ron";
const THEMES: &str = "inkroad/words.ron";

#[derive(Clone, Debug)]
pub struct Inkroad {
    pub rules: TypingRules,
    pub road: Vec<Stretch>,
    pub foes: BTreeMap<Name, FoePlan>,
    pub kit: Kit,
    pub signs: Signs,
    pub story: Story,
    pub dictionary: Dictionary,
    pub themes: Themes,
    pub cast: Cast,
}

impl Inkroad {
    pub(crate) fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, road, foes, kit) =
            (loader.file(RULES), loader.file(ROAD), loader.file(FOES), loader.file(KIT));
        let signs = loader.file("inkroad/signs.ron");
        let story = loader.plain_file(STORY, Story::parse);
        let dictionary = Dictionary::load(loader);
        let themes = loader.optional_file(THEMES).map(Option::unwrap_or_default);
        let cast = loader.optional_file(CAST).map(Option::unwrap_or_default);
        Some(Self {
            rules: rules?,
            road: road?,
            foes: foes?,
            kit: kit?,
            signs: signs?,
            story: story?,
            dictionary: dictionary?,
            themes: themes?,
            cast: cast?,
        })
    }

    pub(crate) fn check(&self, content: &Content, loader: &mut Loader) {
        self.rules.check(&mut loader.checker(RULES));
        self.kit.check(&mut loader.checker(KIT));
        loader.once("the words and the kit", &[DICTIONARY, KIT], |loader| {
            self.dictionary.check(&self.kit, loader)
        });
        self.themes.check(content, &mut loader.checker(THEMES));
        self.cast.check(content, &mut loader.checker(CAST));
        self.story.problems(content).into_iter().for_each(|problem| loader.report_at(problem));
        for (name, foe) in &self.foes {
            foe.check(name, content, &mut loader.checker(FOES));
        }
        let checker = &mut loader.checker(ROAD);
        checker.require(!self.road.is_empty(), "title", "the road needs a stretch");
        self.road.iter().for_each(|stretch| stretch.check(content, checker));
    }

    pub fn leg(&self, stretch: u32, leg: u32) -> Option<&LegPlan> {
        self.road.get(stretch as usize)?.legs.get(leg as usize)
    }
}

/// Whether a word that content fixes can be typed as it stands.
fn is_typable(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphabetic() && !letter.is_uppercase())
}
