//! A blind trial: in each round the two tunings are shuffled into X and Y, and one is preferred.

use anyhow::{Result, ensure};

use super::LETTERS;

/// The fewest in which one slip still leaves a verdict: chance gives 8 of 9 about once in 25.
const ROUNDS: usize = 9;

pub struct Trial {
    random: fastrand::Rng,
    /// The slot that is X in this round.
    first: usize,
    swaps: usize,
    /// By slot.
    votes: [usize; 2],
}

impl Trial {
    pub fn new(mut random: fastrand::Rng) -> Self {
        Self { first: random.usize(..2), random, swaps: 0, votes: [0; 2] }
    }

    fn played(&self) -> usize {
        self.votes.iter().sum()
    }

    /// The one to play, until the trial is over.
    pub fn slot(&self) -> Option<usize> {
        (self.played() < ROUNDS).then_some((self.first + self.swaps) % 2)
    }

    pub fn swap(&mut self) {
        self.swaps += 1;
    }

    pub fn prefer(&mut self) -> Result<()> {
        ensure!(self.swaps > 0, "try the other one first, with F6");
        self.votes[(self.first + self.swaps) % 2] += 1;
        (self.first, self.swaps) = (self.random.usize(..2), 0);
        Ok(())
    }

    pub fn caption(&self) -> String {
        format!(
            "{} in round {} of {ROUNDS}: F6 swaps, F7 picks",
            ["X", "Y"][self.swaps % 2],
            self.played() + 1
        )
    }

    pub fn verdict(&self) -> String {
        let (rounds, best) = (self.played(), usize::from(self.votes[1] > self.votes[0]));
        let votes = self.votes[best];
        if rounds == 0 {
            return "The trial ended before you had preferred either.".into();
        } else if votes * 2 == rounds {
            return format!("You preferred each in {votes} of {rounds} rounds.");
        }
        let ways = |chosen: usize| {
            (0..chosen).fold(1.0, |ways, index| ways * (rounds - index) as f64 / (index + 1) as f64)
        };
        let chance = 2.0 * (votes..=rounds).map(ways).sum::<f64>() / 2_f64.powi(rounds as i32);
        let moral = if chance < 0.05 { "so you can tell them apart" } else { "so that proves nothing" };
        let percent = if chance < 0.01 { "under 1".into() } else { format!("{:.0}", chance * 100.0) };
        format!(
            "You preferred {} in {votes} of {rounds} rounds. A coin is as one-sided {percent}% of the time, {moral}.",
            LETTERS[best]
        )
    }
}
