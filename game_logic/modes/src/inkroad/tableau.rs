//! Carries out the story's directions, walks its people about, and has the writer answer a battle.

use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Name, VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::inkroad::{AfterGesture, Business, Direction, Manoeuvre, PersonPlan, Way, Writer};
use paperwick_query::modes::inkroad::tableau::speech;
use paperwick_query::world::World;
use paperwick_state::fighter::Facing;
use paperwick_state::inkroad::{Leg, Road};
use paperwick_state::tableau::{Errand, Person, Prop, Tableau};

use super::legs;

/// From the middle of the picture to where nobody is seen, however wide it is.
const OFFSTAGE: f32 = VIEW.x * 0.7;
/// How fast a prop drifts, in units a second.
const DRIFT: f32 = 60.0;
const MOST_PROPS: usize = 16;

/// At a cut. Only the writer comes along.
pub(super) fn clear(road: &mut Road, content: &Content) {
    let cast = &content.inkroad.cast;
    let writer = cast.writer.map(|Writer { person: name, .. }| {
        let x = road.home + cast.people[&name].stands;
        Person { name, x, previous: x, facing: Facing::Right, ..Person::default() }
    });
    road.tableau = Tableau { people: Vec::from_iter(writer), ..Tableau::default() };
}

/// For a battle or a stall: whoever has stayed gets behind the float.
pub(super) fn make_room(tableau: &mut Tableau) {
    (tableau.scenery, tableau.fleet, tableau.painted) = (None, None, None);
    for person in
        tableau.people.iter_mut().filter(|it| !matches!(it.errand, Errand::Leaves(_) | Errand::Gone))
    {
        send(person, Errand::Follows);
    }
}

pub(super) fn direct(world: &mut World, road: &mut Road, direction: Direction) {
    let (float, tableau) = (world.fight.hero().position.x, &mut road.tableau);
    match direction {
        Direction::Person(name, business) => tell(world, tableau, name, business),
        Direction::Prop(shape, at) => match tableau.props.iter().position(|prop| prop.shape == shape) {
            Some(index) => tableau.props[index].bound_for = float + at,
            None if tableau.props.len() < MOST_PROPS => {
                tableau.props.push(Prop { shape, x: float + at, bound_for: float + at });
            }
            None => {}
        },
        Direction::Scenery(name) => tableau.scenery = Some(name),
        Direction::Place(x) => {
            let x =
                x.clamp(world.content.inkroad.rules.field.start, legs::furthest(world.fight, world.content));
            for person in tableau.people.iter_mut().filter(|person| person.errand == Errand::Follows) {
                person.x += x - float;
            }
            let hero = &mut world.fight.fighters[0];
            (hero.position.x, hero.previous.x, road.home) = (x, x, x);
            (world.rules.cut_camera)(world.fight, world.content);
        }
        Direction::Fleet(manoeuvre) => {
            let fleet = tableau.fleet.get_or_insert_default();
            let since = match manoeuvre {
                Manoeuvre::Gathers => return,
                Manoeuvre::Kindles => &mut fleet.kindled,
                Manoeuvre::Bows => &mut fleet.bowed,
                Manoeuvre::Sails => &mut fleet.sailed,
                Manoeuvre::Sleeps => &mut fleet.slept,
            };
            *since = Some(Ticks::ZERO);
        }
    }
}

fn tell(world: &World, tableau: &mut Tableau, name: Name, business: Business) {
    let (float, middle) = (world.fight.hero().position.x, world.fight.camera.centre.x);
    let plan = &world.content.inkroad.cast.people[&name];
    let index = tableau.people.iter().position(|person| person.name == name).unwrap_or_else(|| {
        tableau.people.push(Person { name, errand: Errand::Gone, ..Person::default() });
        tableau.people.len() - 1
    });
    let person = &mut tableau.people[index];
    let facing = |way| if way == Way::Left { Facing::Left } else { Facing::Right };
    // One who is not in the picture comes on from the side that they are wanted on.
    let enter = |person: &mut Person, to: f32| {
        if person.errand == Errand::Gone {
            person.x = middle + OFFSTAGE.copysign(to);
        }
    };
    match business {
        Business::Stands(at) => {
            send(person, Errand::Stays);
            person.x = float + at;
        }
        Business::Goes(to) => {
            enter(person, to);
            send(person, Errand::Goes(float + to));
        }
        Business::Follows => {
            enter(person, plan.stands);
            send(person, Errand::Follows);
        }
        Business::Leaves(_) if person.errand == Errand::Gone => {}
        Business::Leaves(way) => send(person, Errand::Leaves(middle + OFFSTAGE * facing(way).sign())),
        Business::Faces(way) => person.turned = Some(facing(way)),
        Business::Does(gesture) => begin(person, Some(gesture)),
        Business::Rests => begin(person, None),
        Business::Paints(word) => {
            begin(person, Some(plan.paints));
            tableau.painted = Some((word, Ticks::ZERO));
        }
    }
}

fn send(person: &mut Person, errand: Errand) {
    (person.errand, person.turned) = (errand, None);
    begin(person, None);
}

fn begin(person: &mut Person, gesture: Option<Name>) {
    (person.gesture, person.age) = (gesture, Ticks::ZERO);
}

pub(super) fn give_voice(world: &mut World, road: &Road) {
    let (content, Some(speech)) = (world.content, speech(road, world.content)) else { return };
    let plan = content.inkroad.cast.people.values().find(|plan| plan.speaker == speech.speaker);
    if let Some(voice) = plan.and_then(|plan| plan.voice) {
        world.cue(voice, 0);
    }
}

pub(super) fn step(world: &mut World, road: &mut Road) {
    let cast = &world.content.inkroad.cast;
    cast.writer.iter().for_each(|writer| answer_the_battle(world, road, writer));
    let float = if matches!(road.leg, Leg::Battle(_)) { road.home } else { world.fight.hero().position.x };
    let tableau = &mut road.tableau;
    for person in &mut tableau.people {
        if let Some(plan) = cast.people.get(&person.name).filter(|_| person.errand != Errand::Gone) {
            walk(person, plan, float);
            gesture(world, person);
        }
    }
    for prop in &mut tableau.props {
        prop.x += (prop.bound_for - prop.x).clamp(-DRIFT * TICK, DRIFT * TICK);
    }
    tableau.painted.iter_mut().for_each(|(_, age)| age.advance());
    if let Some(fleet) = &mut tableau.fleet {
        fleet.gathered.advance();
        let orders = [&mut fleet.kindled, &mut fleet.bowed, &mut fleet.sailed, &mut fleet.slept];
        orders.into_iter().flatten().for_each(Ticks::advance);
    }
}

fn walk(person: &mut Person, plan: &PersonPlan, float: f32) {
    let to = match person.errand {
        Errand::Follows => float + plan.stands,
        Errand::Goes(to) | Errand::Leaves(to) => to,
        Errand::Stays | Errand::Gone => person.x,
    };
    let (gap, stride) = (to - person.x, plan.pace * TICK);
    person.previous = person.x;
    person.x += gap.clamp(-stride, stride);
    let has_arrived = gap.abs() <= stride;
    let way = if has_arrived { person.turned.or(Facing::of(float - person.x)) } else { Facing::of(gap) };
    person.facing = way.unwrap_or(person.facing);
    match person.errand {
        Errand::Goes(_) if has_arrived => person.errand = Errand::Stays,
        Errand::Leaves(_) if has_arrived => person.errand = Errand::Gone,
        _ => {}
    }
}

fn gesture(world: &mut World, person: &mut Person) {
    let gesture = person.gesture.and_then(|name| world.content.inkroad.cast.gestures.get(&name));
    let Some(gesture) = gesture.filter(|_| matches!(person.errand, Errand::Stays | Errand::Follows)) else {
        return;
    };
    if let Some(cue) = gesture.cue.filter(|_| person.age.is_zero()) {
        world.cue_at(cue, vec2(person.x, world.arena().ground), Vec2::X * person.facing.sign());
    }
    person.age.advance();
    if gesture.then == AfterGesture::Rest && person.age > gesture.lasts {
        begin(person, None);
    }
}

fn answer_the_battle(world: &World, road: &mut Road, writer: &Writer) {
    let Leg::Battle(battle) = &road.leg else { return };
    let Some(person) = road.tableau.people.iter_mut().find(|person| person.name == writer.person) else {
        return;
    };
    let (slate, hero) = (&road.slate, world.fight.hero());
    let has_slipped = slate.in_hand().map_or(slate.stray, |offer| offer.slipped) == Some(Ticks::ZERO);
    let is_reacting = [writer.slips, writer.winces].iter().any(|&name| {
        let lasts = world.content.inkroad.cast.gestures[&name].lasts;
        person.gesture == Some(name) && person.age < lasts
    });
    let wanted = if hero.flash || !hero.is_standing() {
        Some(writer.winces)
    } else if battle.won.is_some() {
        Some(writer.wins)
    } else if has_slipped {
        Some(writer.slips)
    } else if is_reacting {
        return;
    } else {
        (slate.in_hand().is_some() || !slate.finished.is_empty()).then_some(writer.writes)
    };
    if wanted != person.gesture {
        begin(person, wanted);
    }
}
