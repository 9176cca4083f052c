//! Numbers as people read them.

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
