//! Each of the five's up and down attacks, launcher, air chain, bounce and riposte.

use Action::{Attack, Down, Heavy};

use super::*;

#[test]
fn an_up_attack_reaches_a_foe_overhead_that_a_cut_does_not() {
    for fighter in FIVE {
        let [cut, up] = [false, true].map(|is_up| {
            let mut bout = facing(fighter, "tatter");
            let over = bout.hero().position + Vec2::new(20.0, -195.0);
            _ = if is_up { bout.tap_upwards(Attack) } else { bout.tap(Attack) };
            for _ in 0..30 {
                let foe = &mut bout.fight.fighters[1];
                (foe.position, foe.velocity) = (over, Vec2::ZERO);
                bout.wait(1);
            }
            (bout.landed(&format!("{fighter}_up")), bout.damage_to(1).len())
        });
        assert_eq!(up, (1, 1), "{fighter}");
        // An oar and a long sword are swung that high.
        assert!(cut.1 == 0 || ["heron", "catfish"].contains(&fighter), "{fighter}");
    }
}

#[test]
fn a_down_attack_trips_its_foe() {
    for fighter in FIVE {
        let mut bout = facing(fighter, "tatter");
        bout.hold(Down).tap(Attack).release(Down).until(|bout| !bout.enemy(1).is_grounded());
        assert_eq!(bout.landed(&format!("{fighter}_down")), 1, "{fighter}");
    }
}

#[test]
fn a_launcher_lifts_its_foe_higher_than_a_head() {
    for fighter in FIVE {
        let mut bout = facing(fighter, "tatter");
        let head = bout.hero().position.y - 130.0;
        bout.tap_upwards(Heavy).until(|bout| bout.enemy(1).position.y < head);
        assert_eq!(bout.landed(&format!("{fighter}_launch")), 1, "{fighter}");
    }
}

#[test]
fn a_juggle_goes_on_in_the_air_and_then_ends_however_it_is_pressed() {
    for fighter in ["heron", "minnow", "magpie"] {
        let mut bout = facing(fighter, "tatter");
        bout.tap_upwards(Heavy).until(|bout| !bout.enemy(1).is_grounded());
        while !bout.enemy(1).is_grounded() {
            assert!(bout.tap(Attack).wait(3).fight.tick.0 < 240, "{fighter}'s foe never comes down");
        }
        let hits = bout.damage_to(1).len();
        assert!((3..=7).contains(&hits) && bout.landed(&format!("{fighter}_air_2")) > 0, "{fighter}: {hits}");
    }
}

#[test]
fn a_bounce_springs_off_a_head_but_only_three_times_before_a_landing() {
    for fighter in FIVE {
        let mut bout = facing(fighter, "drum");
        bout.tap(Action::Jump).wait(2);
        for _ in 0..5 {
            let over =
                bout.enemy(1).position - Vec2::Y * (SHIPPED.kinds[bout.enemy(1).kind].body.height + 5.0);
            let hero = &mut bout.fight.fighters[0];
            (hero.position, hero.velocity, hero.act) = (over, Vec2::ZERO, Act::Free);
            hero.timers.attack_cooldown = Ticks::ZERO;
            bout.hold(Down).tap(Attack).release(Down).wait(16);
        }
        assert_eq!(bout.announced("bounce"), 3, "{fighter}");
    }
}

#[test]
fn a_parry_buys_one_riposte_and_only_for_a_moment() {
    for fighter in FIVE {
        let ripostes = |delay: u32| {
            let mut bout = facing(fighter, "tatter");
            bout.parry("tatter_chop").wait(delay);
            (0..12).for_each(|_| _ = bout.tap(Attack).wait(7));
            bout.landed(&format!("{fighter}_riposte"))
        };
        assert_eq!([ripostes(8), ripostes(60)], [1, 0], "{fighter}");
    }
}
