//! Finds the name that was probably meant.

/// With this many valid names or fewer, a hint lists them all.
const FEW: usize = 12;

/// The known name nearest to `name`, if it is near enough to be a slip of the hand.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    within(name, known, (name.chars().count() / 3).clamp(1, 4))
}

/// The known name nearest to `name`, at most `edits` away, whatever the case of its letters.
pub fn within<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, edits: usize) -> Option<&'a str> {
    let lower = name.to_lowercase();
    known
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= edits * 4)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= edits)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Advice on an unknown name: the nearest known one, or else the choices if they are few.
pub fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    hint_among(name, &Vec::from_iter(known))
}

fn hint_among(name: &str, known: &[&str]) -> Option<String> {
    let closest = || within(name, known.iter().copied(), name.chars().count().min(16) / 2);
    match nearest(name, known.iter().copied()) {
        Some(meant) => Some(did_you_mean(meant)),
        None if known.is_empty() => None,
        None if known.len() <= FEW => Some(format!("the choices are `{}`", known.join("`, `"))),
        None => closest().map(did_you_mean),
    }
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}
