//! The sizes of made inputs, by the validator's own names, and how near they are to their limits.

use std::fmt;

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Known(i64),
    /// The validator has a limit, and the statement probably has none.
    Guessed,
    NotFound,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    pub name: String,
    pub reached: i64,
    pub limit: Limit,
    /// Whether no limit is known, and the judge's inputs may all be smaller.
    pub is_guess: bool,
    pub counts_cases: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sizes(pub Vec<Size>);

/// The sizes of all inputs that have been tried.
#[derive(Default)]
pub struct Reach(pub Vec<Sizes>);

impl Size {
    /// A rule such as "N is odd" or "K is below N" keeps a size just below its limit.
    pub fn is_at_limit(&self) -> bool {
        let Limit::Known(limit) = self.limit else {
            return false;
        };
        let least_slack = i64::from(limit > 10);
        let slack = least_slack.max(limit / 1000);
        self.reached >= limit - slack
    }

    pub fn is_short(&self) -> bool {
        matches!(self.limit, Limit::Known(_)) && !self.is_at_limit()
    }

    /// As in `M = 5 of 300000`.
    pub fn beside_limit(&self) -> String {
        match self.limit {
            Limit::Known(limit) if self.reached < limit => format!("{self} of {limit}"),
            Limit::Known(_) => self.to_string(),
            Limit::Guessed => format!("{self} (a guess)"),
            Limit::NotFound => format!("{self} (no limit found)"),
        }
    }
}

impl Sizes {
    pub fn has_guess(&self) -> bool {
        self.0.iter().any(|size| size.is_guess)
    }

    /// Whether no size is short of a known limit. The count of cases may reach its own in another input.
    fn has_largest_cases(&self) -> bool {
        self.0
            .iter()
            .all(|size| size.counts_cases || !size.is_short())
    }

    pub fn beside_limits(&self) -> String {
        self.0.iter().map(Size::beside_limit).join(", ")
    }
}

impl Reach {
    /// Each size at the most that it has reached.
    fn most(&self) -> Vec<&Size> {
        let count = self.0.first().map_or(0, |sizes| sizes.0.len());
        let most_at = |index: usize| {
            let all = self.0.iter().map(|sizes| &sizes.0[index]);
            all.max_by_key(|size| size.reached)
        };
        (0..count).filter_map(most_at).collect()
    }

    /// A few inputs that together have each size at its most.
    pub fn largest(&self) -> Vec<&Sizes> {
        let mut missing = Vec::from_iter(self.most().into_iter().enumerate());
        let mut largest: Vec<&Sizes> = Vec::new();
        while !missing.is_empty() {
            let has = |sizes: &Sizes, (index, most): &(usize, &Size)| {
                sizes.0[*index].reached == most.reached
            };
            let rank = |sizes: &&Sizes| {
                let magnitude: u32 = sizes.0.iter().map(|size| size.reached.max(1).ilog2()).sum();
                (
                    missing.iter().filter(|most| has(sizes, most)).count(),
                    magnitude,
                )
            };
            let best = self
                .0
                .iter()
                .max_by_key(rank)
                .expect("a size has come from an input");
            missing.retain(|most| !has(best, most));
            largest.push(best);
        }
        largest
    }

    /// Whether the validator has limits, and the inputs have reached them.
    pub fn is_at_limits(&self) -> bool {
        let most = self.most();
        let has_limits = most.is_empty() || most.iter().any(|size| size.is_at_limit());
        has_limits && self.shortfall().is_none()
    }

    /// Names the limits that have not been reached, if there are any.
    pub fn shortfall(&self) -> Option<String> {
        let short = self.most().into_iter().filter(|size| size.is_short());
        let short = short.map(Size::beside_limit).join(", ");
        if !short.is_empty() {
            return Some(format!("the inputs came only to {short}"));
        }
        if self.0.is_empty() {
            return Some("the limits were not reached".to_owned());
        }
        if !self.0.iter().any(Sizes::has_largest_cases) {
            return Some("no input had all its sizes at their limits".to_owned());
        }
        None
    }

    /// Names the sizes whose limits are not known, if there are any.
    pub fn guesses(&self) -> Option<String> {
        let is_unknown = |size: &&Size| !matches!(size.limit, Limit::Known(_));
        let unknown = self.most().into_iter().filter(is_unknown).join(", ");
        (!unknown.is_empty()).then(|| format!("{unknown} is only a guess at the limit"))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, self.reached)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().join(", "))
    }
}
