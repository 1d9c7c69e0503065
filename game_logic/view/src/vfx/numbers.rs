//! Damage numbers: quick blows on one fighter add up, and no number rests on another.

use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::report::Moment;
use paperwick_state::fight::Fight;
use paperwick_state::vfx::Number;

/// The places that a number tries in turn, in steps of one number's room.
const PLACES: [(f32, f32); 12] = [
    (0.0, 0.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (0.0, -2.0),
    (1.0, -2.0),
    (-1.0, -2.0),
    (0.0, -3.0),
    (1.0, -3.0),
    (-1.0, -3.0),
];

pub(super) fn step(numbers: &mut Vec<Number>, fight: &Fight, content: &Content, moments: &[Moment]) {
    let style = &content.effects.staging.numbers;
    numbers.retain_mut(|number| {
        number.age.advance();
        number.age <= style.lasts
    });
    for moment in
        moments.iter().filter(|moment| moment.damage > 0.0 && !crate::crowd::is_quiet(moment, fight))
    {
        let is_same =
            |number: &&mut Number| number.subject == moment.subject && number.age <= style.merge_within;
        if let Some(number) = numbers.iter_mut().find(is_same) {
            *number =
                Number { amount: number.amount + moment.damage, age: Ticks(1), merged: true, ..*number };
            continue;
        }
        let wanted = moment.at + vec2(moment.direction.x * style.room.x / 2.0, -style.rise);
        let at = make_room(numbers, wanted, style.room);
        let subject = moment.subject.and_then(|id| fight.fighter(id));
        let on_player = subject.is_some_and(|fighter| fighter.team == fight.hero().team);
        let (subject, amount) = (moment.subject, moment.damage);
        numbers.push(Number { subject, amount, at, age: Ticks(1), merged: false, on_player });
    }
}

/// The first free place near `wanted`. If none is, those in the way make way.
fn make_room(numbers: &mut Vec<Number>, wanted: Vec2, room: Vec2) -> Vec2 {
    let crowds = |number: &Number, place: Vec2| (number.at - place).abs().cmplt(room - 0.01).all();
    let mut places = PLACES.iter().map(|&(x, y)| wanted + vec2(x, y) * room);
    places.find(|&place| !numbers.iter().any(|number| crowds(number, place))).unwrap_or_else(|| {
        numbers.retain(|number| !crowds(number, wanted));
        wanted
    })
}
