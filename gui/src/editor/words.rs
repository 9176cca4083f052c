//! Numbers and lists of objects, as people read them.

use lifeboard_engine::analysis::Object;

/// A list names so many kinds of object, and only counts the rest.
const MAX_NAMED: usize = 4;

/// A number with its thousands marked, or as a power of ten once it is too long to read.
pub(crate) fn number(value: &impl ToString) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(text.starts_with('-').into());
    if digits.len() > 15 {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// `a glider`, `3 loaves`, or `2 × eater 1` where a name has no plain plural.
fn counted(name: &str, count: u64) -> String {
    let has_plural = name.ends_with(|last: char| last.is_ascii_lowercase() && !"fhsxy".contains(last));
    match (count, name.strip_suffix("loaf")) {
        (1, _) if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
        (1, _) => format!("a {name}"),
        (_, Some(start)) => format!("{} {start}loaves", number(&count)),
        _ if has_plural && !name.contains(" on ") && !name.contains(" with ") => format!("{} {name}s", number(&count)),
        _ => format!("{} × {name}", number(&count)),
    }
}

/// `3 blocks and a glider`, for objects and how many there are of each.
pub(super) fn list<'a>(objects: impl IntoIterator<Item = (&'a Object, u64)>) -> String {
    let mut kinds: Vec<(String, u64)> = Vec::new();
    for (object, count) in objects {
        let name = object.name().map_or_else(|| object.to_string().replace(',', " of"), String::from);
        match kinds.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += count,
            None => kinds.push((name, count)),
        }
    }
    let mut parts: Vec<_> = kinds.iter().map(|(name, count)| counted(name, *count)).collect();
    if parts.len() > MAX_NAMED {
        let others: u64 = kinds[MAX_NAMED - 1..].iter().map(|(_, count)| count).sum();
        parts.truncate(MAX_NAMED - 1);
        parts.push(format!("{} other objects", number(&others)));
    }
    match parts.pop() {
        None => "nothing".into(),
        Some(last) if parts.is_empty() => last,
        Some(last) => format!("{} and {last}", parts.join(", ")),
    }
}
