//! Whom to believe: from what the programs did on a legal input to what that input shows.
//!
//! No helper is sure to be right, and no rule can be. A wrong finding costs the solver one
//! `--dismiss`, so these few are enough. The first that fits decides:
//!
//! 1. The solution answers, and no reference has another answer. The input passes.
//! 2. A reference of the collection does the same as the solution: it has the same answer, or is over the
//!    same limit. That reference has passed the judge, so the judge has no such input. A reference of the
//!    solver's outvotes nobody, since it may share the solver's reading of the statement.
//! 3. The solution overflows, nobody has an answer, and a reference of the collection overflows too. The
//!    statement probably promises that the answer fits.
//! 4. The solution is over a limit, and the size of the input is a guess.
//! 5. The solver has dismissed what fails in this way.
//! 6. The input is an earlier finding, and the helpers or `--max-size` have changed since.
//! 7. Otherwise the input is a finding. Under rules 2 to 6 it is passed over, and counted.

use super::candidate::Origin;

/// What the solution has done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Answers,
    /// It answers, and its checked build overflows.
    Overflows,
    /// It takes too much time or memory, or writes too much.
    Exceeds,
    /// It panics, its builds differ, or the interactor rejects it.
    Breaks,
}

/// What a reference or a stored answer says to that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vote {
    Same,
    Other,
    /// The reference overflows, and so has no answer.
    Overflow,
    /// It has no answer for any other reason.
    Silent,
}

#[derive(Debug)]
pub struct Facts {
    pub deed: Deed,
    pub votes: Vec<(Origin, Vote)>,
    pub has_guessed_size: bool,
    pub is_dismissed: bool,
    pub is_outdated: bool,
}

/// Why an input neither passes nor fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    Disputed,
    TooHard,
    Overflow,
    Guess,
    Dismissed,
    Outdated,
    /// The last three need no rule. This input is one that the validator rejects.
    Illegal,
    /// The checker fails, or is missing.
    Unjudged,
    /// Shorter inputs have been passed over as time-outs, and have used up the time for that.
    Untried,
}

#[derive(Debug, PartialEq)]
pub enum Ruling {
    Passes,
    PassedOver(Excuse),
    Finding,
}

pub fn decide(facts: &Facts) -> Ruling {
    let anyone = |vote: Vote| facts.votes.iter().any(|(_, given)| *given == vote);
    let collection = |vote: Vote| facts.votes.contains(&(Origin::Collection, vote));
    let excuse = match facts.deed {
        Deed::Answers if !anyone(Vote::Other) => return Ruling::Passes,
        Deed::Overflows if !anyone(Vote::Other) && anyone(Vote::Same) => return Ruling::Passes,
        Deed::Answers | Deed::Overflows if collection(Vote::Same) => Excuse::Disputed,
        Deed::Exceeds if collection(Vote::Same) => Excuse::TooHard,
        Deed::Overflows if !anyone(Vote::Other) && collection(Vote::Overflow) => Excuse::Overflow,
        Deed::Exceeds if facts.has_guessed_size => Excuse::Guess,
        _ if facts.is_dismissed => Excuse::Dismissed,
        _ if facts.is_outdated => Excuse::Outdated,
        _ => return Ruling::Finding,
    };
    Ruling::PassedOver(excuse)
}

#[cfg(test)]
mod tests {
    use super::Deed::*;
    use super::Ruling::*;
    use super::Vote::*;
    use super::*;

    fn facts(deed: Deed, of_collection: &[Vote], of_solver: &[Vote]) -> Facts {
        let theirs = of_collection.iter().map(|&vote| (Origin::Collection, vote));
        let own = of_solver.iter().map(|&vote| (Origin::Solver, vote));
        Facts {
            deed,
            votes: theirs.chain(own).collect(),
            has_guessed_size: false,
            is_dismissed: false,
            is_outdated: false,
        }
    }

    #[test]
    fn the_votes_decide() {
        type Votes = &'static [Vote];
        #[rustfmt::skip]
        let table: &[(&str, Deed, Votes, Votes, Ruling)] = &[
            ("all agree", Answers, &[Same], &[Same], Passes),
            ("there is no reference", Answers, &[], &[], Passes),
            ("the lone reference overflows", Answers, &[Overflow], &[], Passes),
            ("the lone reference differs", Answers, &[Other], &[], Finding),
            ("a brute force is outvoted", Answers, &[Same, Same], &[Other], PassedOver(Excuse::Disputed)),
            ("the collection is at odds", Answers, &[Other, Same], &[], PassedOver(Excuse::Disputed)),
            ("the solver outvotes nobody", Answers, &[Other], &[Same], Finding),
            ("nor the solver's other reference", Answers, &[], &[Same, Other], Finding),
            ("a silent one outvotes nobody", Answers, &[Silent], &[Other], Finding),
            ("a harmless wrap", Overflows, &[Same], &[], Passes),
            ("only the second reference is wide enough", Overflows, &[Overflow, Other], &[], Finding),
            ("a wrap that one reference shares", Overflows, &[Same, Other], &[], PassedOver(Excuse::Disputed)),
            ("everybody overflows", Overflows, &[Overflow, Overflow], &[], PassedOver(Excuse::Overflow)),
            ("the solver's reference overflows too", Overflows, &[], &[Overflow], Finding),
            ("an overflow needs no answer", Overflows, &[], &[], Finding),
            ("a reference is over the same limit", Exceeds, &[Same], &[], PassedOver(Excuse::TooHard)),
            ("it is over another limit", Exceeds, &[Other], &[], Finding),
            ("a brute force is slow too", Exceeds, &[], &[Same], Finding),
            ("a time-out needs no answer", Exceeds, &[Overflow], &[], Finding),
            ("the builds differ", Breaks, &[Same], &[], Finding),
            ("a panic needs no answer", Breaks, &[Silent], &[], Finding),
        ];
        for (story, deed, of_collection, of_solver, ruling) in table {
            let facts = facts(*deed, of_collection, of_solver);
            assert_eq!(decide(&facts), *ruling, "{story}");
        }
    }

    #[test]
    fn a_guess_excuses_only_a_limit() {
        for (deed, ruling) in [
            (Exceeds, PassedOver(Excuse::Guess)),
            (Answers, Finding),
            (Breaks, Finding),
        ] {
            let mut facts = facts(deed, &[Other], &[]);
            facts.has_guessed_size = true;
            assert_eq!(decide(&facts), ruling);
        }
    }

    #[test]
    fn what_is_dismissed_or_outdated_is_no_finding_but_may_pass() {
        for deed in [Answers, Overflows, Exceeds, Breaks] {
            let mut facts = facts(deed, &[Other], &[]);
            facts.is_outdated = true;
            assert_eq!(decide(&facts), PassedOver(Excuse::Outdated));
            facts.is_dismissed = true;
            assert_eq!(decide(&facts), PassedOver(Excuse::Dismissed));
        }
        let mut facts = facts(Answers, &[Same], &[]);
        facts.is_outdated = true;
        assert_eq!(decide(&facts), Passes);
    }
}
