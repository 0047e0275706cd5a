//! The sizes of a made input, by the validator's own names.

use std::fmt;

/// Where the validator states the limit of a size.
#[derive(Clone, Copy)]
pub enum Limit {
    /// It is in a range or a pattern, and may depend on other sizes.
    Declared,
    /// It is in an `ensure`.
    Checked(i64),
    /// The validator has a limit that the statement lacks.
    Guessed,
    None,
}

#[derive(Clone, PartialEq)]
pub struct Size {
    pub name: String,
    pub reached: i64,
    /// `None` if the validator sets none.
    pub limit: Option<i64>,
    /// Whether it counts cases that have sizes of their own.
    pub counts_cases: bool,
    pub is_guess: bool,
}

impl Size {
    /// Half the limit is enough. A size without one counts too, since nothing says that it could be larger.
    fn is_at_limit(&self) -> bool {
        self.limit
            .is_none_or(|limit| self.reached >= limit.min(limit - limit / 2))
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Sizes(pub Vec<Size>);

/// The sizes of the made inputs that have passed.
#[derive(Default)]
pub struct Reach(pub Vec<Sizes>);

impl Reach {
    /// The input with the most sizes at their limits. If that has only a few cases, the one with the most follows.
    pub fn largest(&self) -> Vec<&Sizes> {
        let rank = |sizes: &&Sizes| {
            let reached = Vec::from_iter(sizes.0.iter().map(|size| size.reached));
            (sizes.has_largest_cases(), sizes.count_at_limit(), reached)
        };
        let Some(best) = self.0.iter().max_by_key(rank) else {
            return Vec::new();
        };
        match self
            .0
            .iter()
            .max_by_key(|sizes| sizes.cases().map(|cases| cases.reached))
        {
            Some(most)
                if best.cases().is_some_and(|cases| !cases.is_at_limit()) && most != best =>
            {
                vec![best, most]
            }
            _ => vec![best],
        }
    }

    /// Whether one input has all sizes at their limits. The count of cases may do so in another.
    pub fn is_at_limits(&self) -> bool {
        let largest = self.largest();
        let has_most_cases = |sizes: &&Sizes| sizes.cases().is_none_or(Size::is_at_limit);
        largest
            .first()
            .is_some_and(|sizes| sizes.has_largest_cases())
            && largest.iter().any(has_most_cases)
    }
}

impl Sizes {
    pub fn has_guess(&self) -> bool {
        self.0.iter().any(|size| size.is_guess && size.reached > 1)
    }

    pub fn count_at_limit(&self) -> usize {
        self.0
            .iter()
            .filter(|size| size.limit.is_some() && size.is_at_limit())
            .count()
    }

    /// Whether every size but the count of cases is at its limit, and the validator has any limit to reach.
    pub fn has_largest_cases(&self) -> bool {
        let is_limited = self
            .0
            .iter()
            .any(|size| size.limit.is_some() || size.counts_cases);
        let is_reached = |size: &Size| size.counts_cases || size.is_at_limit();
        self.0.is_empty() || is_limited && self.0.iter().all(is_reached)
    }

    fn cases(&self) -> Option<&Size> {
        self.0.iter().find(|size| size.counts_cases)
    }

    /// As in `N = 100000, M = 5 of 300000`.
    pub fn beside_limits(&self) -> String {
        let text = |size: &Size| match size.limit {
            None if size.is_guess => format!("{size} (a guess)"),
            None => format!("{size} (no limit)"),
            Some(limit) if !size.is_at_limit() => format!("{size} of {limit}"),
            Some(_) => size.to_string(),
        };
        Vec::from_iter(self.0.iter().map(text)).join(", ")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, self.reached)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Size::to_string)).join(", "))
    }
}
