//! The search's parameters as options, in a build with the feature `tunables`.

use crate::rules::Rules;
use crate::search::{ParamSets, Params, TUNABLES};
use crate::text::words::quote;

const OFFERED: usize = if cfg!(feature = "tunables") {
    TUNABLES.len()
} else {
    0
};

pub(super) fn declarations(rules: &Rules) -> Vec<String> {
    let declare = |index: usize| {
        let tunable = &TUNABLES[index];
        let (name, least, most) = (tunable.name, tunable.least, tunable.most);
        let value = *(tunable.field)(&mut Params::built_in(rules));
        format!("option name {name} type spin default {value} min {least} max {most}")
    };
    (0..OFFERED).map(declare).collect()
}

/// The place in `TUNABLES` of the option `name`.
pub(super) fn find(name: &str) -> Option<usize> {
    (0..OFFERED).find(|&index| TUNABLES[index].name.eq_ignore_ascii_case(name))
}

/// The value holds for every game, since the option for the game may come later.
pub(super) fn set(sets: &mut ParamSets, index: usize, text: &str) -> Result<(), String> {
    let tunable = &TUNABLES[index];
    let (name, least, most) = (tunable.name, tunable.least, tunable.most);
    let value = text.parse().ok().filter(|n| (least..=most).contains(n));
    let cause = || {
        format!(
            "{name}: {} is not a whole number from {least} to {most}",
            quote(text)
        )
    };
    let value = value.ok_or_else(cause)?;
    for params in &mut sets.0 {
        *(tunable.field)(params) = value;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_set_only_within_its_range() {
        let (mut sets, tunable) = (ParamSets::default(), &TUNABLES[0]);
        set(&mut sets, 0, &tunable.most.to_string()).unwrap();
        assert!(set(&mut sets, 0, &(tunable.most + 1).to_string()).is_err());
        for params in &mut sets.0 {
            assert_eq!(*(tunable.field)(params), tunable.most);
        }
        assert_eq!(find(tunable.name).is_some(), cfg!(feature = "tunables"));
    }
}
