//! The kinds of problem that a teacher can ask for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! topics {
    ($($variant:ident $name:literal $title:literal,)*) => {
        /// The mathematics that a problem practises.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Topic {
            $(#[doc = $title] #[serde(rename = $name)] $variant,)*
        }

        impl Topic {
            /// Every topic, roughly in the order that schools teach them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The stable name used in files and on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// A heading for people.
            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

topics! {
    Change "change" "Getting more and taking away",
    Combine "combine" "Parts and wholes",
    Compare "compare" "More than and fewer than",
    Groups "groups" "Equal groups, arrays and sharing",
    TimesAsMany "times_as_many" "Times as many",
    Rates "rates" "Rates and speed",
    Remainders "remainders" "Remainders and rounding",
    Money "money" "Money",
    Time "time" "Time and ages",
    Units "units" "Converting units",
    Fractions "fractions" "Fractions",
    Decimals "decimals" "Decimals",
    Percentages "percentages" "Percentages",
    Ratios "ratios" "Ratios and proportion",
    Geometry "geometry" "Perimeter, area, volume and angles",
    Averages "averages" "Averages",
    Factors "factors" "Common factors and multiples",
    SumAndDifference "sum_and_difference" "Sum and difference, sum and multiple",
    Puzzles "puzzles" "Number puzzles and sequences",
    MultiStep "multi_step" "Chains of steps",
}

/// A name that is not in [`Topic::ALL`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown topic `{0}`; the topics are {names}", names = names())]
pub struct UnknownTopic(String);

fn names() -> String {
    Topic::ALL.iter().map(|topic| topic.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Topic {
    type Err = UnknownTopic;

    fn from_str(name: &str) -> Result<Self, UnknownTopic> {
        let found = Self::ALL.iter().find(|topic| topic.name() == name);
        found.copied().ok_or_else(|| UnknownTopic(name.to_owned()))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
