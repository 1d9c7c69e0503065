//! What each AI means to do, and who holds the tokens.

use paperwick_api::event::TokenKind;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::practice::Term;
use paperwick_state::fighter::{Act, Driver, Fighter};
use paperwick_state::mind::EnemyIntent;

use super::Lens;
use crate::widgets::{Area, Lettering, Pen, shape};

const TOKENS: Area = Area::new(430.0, 98.0, 420.0, 26.0);
const TAG: f32 = 24.0;
const TOKEN: f32 = 24.0;

impl Lens<'_> {
    pub(super) fn intents(&self, pen: &mut Pen) {
        let (colors, director) = (pen.colors, &self.scene.content.director);
        let out = |kind| self.fight.fighters.iter().filter(|fighter| fighter.token() == Some(kind)).count();
        let (melee, ranged) = (TokenKind::Melee, TokenKind::Ranged);
        let tokens = self.look.say(
            Term::Tokens,
            &[&out(melee), &director.tokens(melee), &out(ranged), &director.tokens(ranged)],
        );
        pen.text(TOKENS, pen.small(colors.cream).rimmed(colors.night).centred(), &tokens);

        // Holders come first, so that theirs are the tags nearest to their heads.
        let mut fighters: Vec<_> =
            self.fight.fighters.iter().filter(|fighter| fighter.is_standing()).collect();
        fighters.sort_by_key(|fighter| fighter.token().is_none());
        let mut placed = Vec::<Area>::new();
        for fighter in fighters {
            let (head, Some(text)) = (self.body(fighter).at(0.5, 0.0), self.intent(fighter)) else {
                continue;
            };
            if !(0.0..=VIEW.x).contains(&head.x) {
                continue;
            }
            let color = if fighter.token().is_some() { colors.gold } else { colors.marsh };
            let lettering = Lettering::plain(18.0, color).rimmed(colors.night);
            let badge = if fighter.token().is_some() { TOKEN } else { 0.0 };
            let width = pen.width(lettering, &text) + badge + 12.0;
            let x = head.x.clamp(width / 2.0 + 8.0, VIEW.x - width / 2.0 - 8.0);
            let mut tag = Area::around(vec2(x, head.y - 62.0), width, TAG);
            while placed.iter().any(|other| other.gap(tag) < 1.0) {
                tag = tag.moved(vec2(0.0, -TAG - 2.0));
            }
            placed.push(tag);
            pen.line([vec2(x, tag.max.y), head - vec2(0.0, 6.0)], 1.5, color.faded(0.55));
            pen.fill(tag, colors.backing, colors.backing);
            pen.text(tag.after(badge + 6.0), lettering, &text);
            if let Some(kind) = fighter.token() {
                token(pen, tag.left(TOKEN + 6.0).centre(), kind);
            }
        }
    }

    fn intent(&self, fighter: &Fighter) -> Option<String> {
        let (content, look) = (self.scene.content, self.look);
        let mind = match &fighter.driver {
            Driver::Mind(mind) => mind,
            Driver::Ai(ai) => return Some((self.scene.modules.ai.intent_name)(ai).into()),
            Driver::Player(_) | Driver::Dummy => return None,
        };
        Some(match (fighter.act, mind.intent) {
            (Act::Stun { age, length, .. }, _) => look.say(Term::Reels, &[&(length - age).0]),
            (Act::Move(active_move), _) => content.moves.name(active_move.of).to_string(),
            (_, EnemyIntent::Close { technique, .. }) => {
                let technique = content.kinds[fighter.kind].techniques.get(usize::from(technique))?;
                look.say(Term::Closes, &[&content.moves.name(technique.perform)])
            }
            (_, EnemyIntent::Strike) => look.say(Term::Strikes, &[]),
            (_, EnemyIntent::Guard { left }) => look.say(Term::Guards, &[&left.0]),
            _ if !mind.rest.is_zero() => look.say(Term::Rests, &[&mind.rest.0]),
            _ => look.say(Term::Circles, &[]),
        })
    }
}

/// A coin for close work, and an arrowhead for shooting.
fn token(pen: &mut Pen, at: Vec2, kind: TokenKind) {
    let gold = pen.colors.gold;
    match kind {
        TokenKind::Melee => {
            pen.stamp(shape::DISC, at, 0.6, 0.0, gold);
            pen.fill(Area::around(at, 5.0, 5.0), pen.colors.night, pen.colors.night);
        }
        TokenKind::Ranged => pen.stamp(shape::ARROW, at, 0.9, 0.0, gold),
    }
}
