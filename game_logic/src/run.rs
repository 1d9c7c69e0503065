//! A match with its bot, its show, and what it asks of the host.

use crate::modes::tutorial;
use crate::report::Report;
use crate::{bots, fight, figure, show, study};
use paperwick_api::audio::{Music, SoundCue};
use paperwick_api::event::{Role, TimedEvent};
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_content::Content;
use paperwick_state::Run;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;

pub use crate::fight::end_event;

/// Fails with a message if the content lacks what the set-up names.
pub fn begin(setup: &MatchSetup, content: &Content) -> Result<Run, String> {
    Ok(Run {
        setup: setup.clone(),
        fight: fight::begin(setup, content)?,
        bot: setup.bot.map(|kind| bots::begin(kind, setup.seed)),
        show: show::begin(setup.seed),
        ..Run::default()
    })
}

/// Lets the run's bot, if it has one, take the first player's place in `input`.
pub fn let_bot_play(run: &mut Run, content: &Content, input: &mut MatchInput) {
    if let Some(bot) = &mut run.bot {
        let reads =
            tutorial::lessons(&run.fight).is_some() && !matches!(bot.kind, BotKind::Idle | BotKind::Masher);
        input.players[0] = if reads {
            tutorial::pupil::play(&run.fight, content)
        } else {
            bots::play(bot, &run.fight, content)
        };
        bot.typist.wpm = run.setup.typing.bot_wpm.max(1) as f32;
        input.typed = if bot.kind == BotKind::Typist {
            bots::typist::play(bot, &run.fight, content)
        } else {
            Default::default()
        };
    }
}

/// Plays one tick. `report` is left holding what happened in it.
pub fn step(run: &mut Run, content: &Content, input: &MatchInput, report: &mut Report, output: &mut Output) {
    let tick = run.fight.tick;
    if tick.is_zero() {
        output.began = Some(run.setup.clone());
    }
    report.clear();
    fight::step(&mut run.fight, content, input, report);
    figure::step(&mut run.carriages, &run.fight, content, report);
    show::footing::answer(&run.fight, content, report);
    show::step(&mut run.show, &run.fight, content, report);
    study::step(&mut run.study, &run.fight, content, input, report, &mut output.timings);
    output.played = Some(*input);
    output.events.extend(report.events.iter().map(|&event| TimedEvent { tick, event }));
    sound_and_rumble(&run.fight, content, report, output);
}

fn sound_and_rumble(fight: &Fight, content: &Content, report: &Report, output: &mut Output) {
    for moment in &report.moments {
        let across = (moment.at.x - fight.camera.centre.x) / fight.camera.reach().x;
        let gain = 1.0 / across.abs().max(1.0);
        output.sounds.push(SoundCue { cue: moment.cue, pan: across.clamp(-1.0, 1.0), gain });
        if let Some(rumble) = content.cues[moment.cue].rumble {
            let involved = moment.subject.into_iter().chain(moment.by);
            let players =
                involved.filter_map(|id| fight.fighter(id).filter(|it| it.role == Role::Player)?.player());
            output.rumbles.extend(players.map(|player| (player, rumble)));
        }
    }
}

pub fn music(fight: &Fight, content: &Content) -> Music {
    let theme = fight.boss().map_or(content.arenas[fight.arena].theme, |boss| {
        content.kinds[boss.kind].boss.as_ref().map_or(content.director.boss.theme, |own| own.theme)
    });
    let flow = fight.people().map(|person| person.flow.level).fold(0.0, f32::max);
    let is_rounds = matches!(fight.contest, Contest::Rounds(_));
    Music {
        theme: (is_rounds || fight.leader(Team::Warm).is_some()).then_some(theme),
        flow,
        rank: content.rules.rank(flow) as u8,
        shadowplay: fight.arts.shadowplay.is_some(),
        paused: false,
    }
}
