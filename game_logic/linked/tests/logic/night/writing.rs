//! Ribs, rhymes, vows and deeds.

use paperwick_api::id::{KindId, LineId};
use paperwick_content::table::Entry;

use super::*;
use crate::shipped::FIVE;

fn at_a_prize(setup: &MatchSetup, prize: Prize) -> Bout<'static> {
    from(setup, |voyage| (voyage.leg, voyage.channel.prize) = (1, Some(prize)))
}

fn painted(bout: &Bout) -> Vec<String> {
    bout.find(|_, event| if let Event::Line { name, .. } = event { Some(name.to_string()) } else { None })
}

/// The names of a rhyme of two common lines, and of its halves.
fn a_rhyme() -> [String; 3] {
    let is_common = |id| SHIPPED.lines[id].sort == LineSort::Common;
    let found = SHIPPED.lines.iter().find_map(|(id, line)| match line.sort {
        LineSort::Rhyme(first, second) if is_common(first) && is_common(second) => Some([id, first, second]),
        _ => None,
    });
    found.unwrap().map(|id| SHIPPED.lines.name(id).to_string())
}

#[test]
fn there_are_45_lines_with_three_for_each_fighter_six_rhymes_and_eight_vows() {
    assert!(names_of(Line::is_for_a_rib).len() >= 45);
    for fighter in FIVE {
        assert!(names_of(|it| it.sort == LineSort::Own(KindId::named(fighter))).len() >= 3, "{fighter}");
    }
    assert!(names_of(|it| matches!(it.sort, LineSort::Rhyme(..))).len() >= 6);
    assert!(names_of(|it| it.vow_worth().is_some()).len() >= 8);
    for deed in &river().deeds {
        assert!(
            deed.dye.is_some() || !names_of(|it| it.deed == Some(deed.name)).is_empty(),
            "{} unlocks nothing",
            deed.name
        );
    }
}

#[test]
fn a_sixth_line_covers_the_rib_that_is_chosen_and_the_choice_can_be_taken_back() {
    let five = &names_of(|it| it.sort == LineSort::Common)[..5];
    let mut bout = at_a_prize(&written("heron", five), Prize::Line);
    let offered = bout.cards();
    assert_eq!(
        bout.take(1).cards(),
        [0, 1, 2, 3, 4].map(Card::Rib).into_iter().chain([Card::Pass]).collect::<Vec<_>>()
    );
    assert_eq!(bout.take(5).cards(), offered);
    bout.take(1).take(3);
    let ribs = Vec::from_iter(bout.night().voyage.crew[0].ribs.iter().map(|it| it.as_str()));
    assert_eq!(ribs, [five[0], five[1], five[2], &painted(&bout)[0], five[4]]);
    assert_eq!(Card::Line(LineId::named(ribs[3])), offered[1]);
    assert!(!bout.hero().marks.lines.contains(&LineId::named(five[3])));
}

#[test]
fn painting_nothing_mends_a_little() {
    let mut bout =
        from(&a_night(1), |voyage| (voyage.channel.prize, voyage.crew[0].health) = (Some(Prize::Line), 0.5));
    bout.take(3).wait(1);
    assert_eq!((painted(&bout).len(), bout.hero().health.share()), (0, 0.5 + river().mending.pass));
}

#[test]
fn a_choice_line_offers_the_other_half_of_a_rhyme_which_then_takes_no_rib() {
    let [rhyme, first, second] = a_rhyme();
    let mut bout = at_a_prize(&written("minnow", &[&first]), Prize::Verse);
    let cards = bout.cards();
    assert_eq!(cards[0], Card::Line(LineId::named(&second)));
    assert!(
        matches!(cards[1], Card::Line(id) if SHIPPED.lines[id].sort == LineSort::Own(KindId::named("minnow")))
    );
    assert_eq!(painted(bout.take(0)), [second, rhyme]);
    assert_eq!((bout.night().voyage.crew[0].ribs.len(), bout.hero().marks.lines.len()), (2, 3));
}

#[test]
fn no_line_is_offered_to_another_fighter_or_before_its_deed_is_done() {
    let offered = |undone: bool| {
        let undone = river().deeds.iter().map(|deed| deed.name).filter(|_| undone).collect();
        let night = NightSetup { undone, ..NightSetup::default() };
        let deal =
            |seed| at_a_prize(&MatchSetup { night: night.clone(), ..a_night(seed) }, Prize::Line).cards();
        Vec::from_iter(
            (0..30)
                .flat_map(deal)
                .filter_map(|it| if let Card::Line(id) = it { Some(&SHIPPED.lines[id]) } else { None }),
        )
    };
    assert!(offered(true).iter().all(|line| line.deed.is_none() && line.suits(KindId::named("heron"))));
    assert!(offered(false).iter().any(|line| line.deed.is_some()));
}

#[test]
fn vows_add_their_share_to_each_fights_score() {
    let scored = |vows: &[&str]| {
        let night = NightSetup { vows: vows.iter().map(|vow| name(vow)).collect(), ..NightSetup::default() };
        let mut bout = in_a_fight(&MatchSetup { night, ..a_night(1) }, "rabble");
        bout.fight.score = 1000;
        bout.be_spared().fight.score as f32
    };
    let worth = SHIPPED.lines[LineId::named("wet_paper")].vow_worth().unwrap();
    crate::bout::assert_near(scored(&["wet_paper", "wet_paper"]) - scored(&[]), 1000.0 * worth, 1.0);
}

#[test]
fn every_line_and_rhyme_comes_into_the_experts_play_and_changes_it() {
    let changes = |line: &Entry<LineId, Line>, seed| {
        let halves = match line.value.sort {
            LineSort::Rhyme(first, second) => vec![first, second],
            _ => Vec::new(),
        };
        let owner =
            halves.iter().map(|&it| &SHIPPED.lines[it]).chain([&line.value]).find_map(|it| match it.sort {
                LineSort::Own(kind) => Some(SHIPPED.kinds.name(kind)),
                _ => None,
            });
        let names = Vec::from_iter(halves.iter().map(|&it| SHIPPED.lines.name(it)));
        let names = if names.is_empty() { vec![line.name] } else { names };
        let lines = Vec::from_iter(names.iter().map(|it| it.as_str()));
        let setup = MatchSetup { seed, ..written(owner.as_deref().unwrap_or("heron"), &lines) };
        let [mut with, mut without] =
            [(); 2].map(|()| in_a_fight(&setup, ["ambush", "rabble", "prizewinners"][seed as usize % 3]));
        without.fight.fighters[0].marks.lines.retain(|it| *it != LineId::named(&line.name));
        let mut bots = [(); 2].map(|()| crate::bout::bot(BotKind::Expert, seed));
        let how =
            |bout: &Bout| Vec::from_iter(bout.fight.fighters.iter().map(|it| (it.position, it.health.now)));
        for bout in [&mut with, &mut without] {
            bout.wait(2).fight.fighters[0].health.now *= 0.45;
        }
        while with.stop() == Stop::Fight && with.fight.tick.0 < 3000 && how(&with) == how(&without) {
            with.let_play(&mut bots[0]);
            without.let_play(&mut bots[1]);
        }
        how(&with) != how(&without)
    };
    let lines = SHIPPED.lines.entries().iter().filter(|it| it.value.vow_worth().is_none());
    let idle =
        Vec::from_iter(lines.filter(|line| !(1..=30).any(|seed| changes(line, seed))).map(|it| it.name));
    assert_eq!(idle, Vec::<paperwick_api::Name>::new());
}

#[test]
fn each_line_shows_on_the_paper() {
    use paperwick_api::draw::{Command, DrawList, Viewpoint};
    for line in SHIPPED.lines.entries().iter().filter(|it| it.value.is_for_a_rib()) {
        let fighter = FIVE.into_iter().find(|it| line.value.suits(KindId::named(it))).unwrap();
        let setup = written(fighter, &[&line.name]);
        let run = crate::bout::begin(&setup, &SHIPPED)
            .map(|fight| paperwick_state::Run::new(&setup, fight))
            .unwrap();
        let (modules, mut list) = (&paperwick_linked::MODULES, DrawList::default());
        let (settings, viewpoint) = (&Default::default(), &Viewpoint::default());
        let scene =
            paperwick_query::scene::Scene { run: &run, content: &SHIPPED, modules, settings, viewpoint };
        (modules.view.draw)(&scene, &mut list);
        let is_it = |command: &Command| matches!(command, Command::Sprite(sprite) if sprite.shape == line.value.emblem);
        assert!(list.commands.iter().any(is_it), "{}", line.name);
    }
}
