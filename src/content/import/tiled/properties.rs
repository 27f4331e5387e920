//! Custom properties, as TOML would have had them.

use crate::content::import::document::Item;
use crate::content::import::draft::{entry, list, plain};
use crate::content::toml::{Entry, Raw};
use crate::diagnostic::Diagnostic;

/// Those of each of these, where a later one's replace an earlier one's.
pub fn read(owners: &[Item]) -> Result<Vec<Entry>, Diagnostic> {
    let mut entries: Vec<Entry> = Vec::new();
    for properties in owners.iter().map(|owner| owner.get("properties")) {
        // Before Tiled 1.2, JSON had them as a record.
        let untyped = properties.members().map(|member| Ok((member.key, plain(member), member)));
        for property in untyped.chain(
            properties.items().map(|property| Ok((property.get("name").text(), value(property)?, property))),
        ) {
            let (name, value, item) = property?;
            let earlier = entries
                .iter()
                .position(|(key, _)| key.value == name)
                .map(|index| entries.remove(index).1.value);
            entries.extend(value.map(|value| entry(name, over(value, earlier), &item.place())));
        }
    }
    Ok(entries)
}

/// A class lists only the members that were changed.
fn over(value: Raw, earlier: Option<Raw>) -> Raw {
    match (value, earlier) {
        (Raw::Table(own), Some(Raw::Table(mut members))) => {
            members.extend(own);
            Raw::Table(members)
        }
        (value, _) => value,
    }
}

/// `None` for a colour or a reference that is not set.
fn value(property: Item) -> Result<Option<Raw>, Diagnostic> {
    let written = property.get("value");
    Ok(match property.get("type").text() {
        "int" | "float" => Some(Raw::Number(written.number()?)),
        "bool" => Some(Raw::Flag(written.flag_or(false))),
        "color" => written.color()?.map(|color| Raw::Text(color.to_string())),
        "object" => {
            Some(written.number_or(0.0)?).filter(|id| *id != 0.0).map(|id| Raw::Reference(id.to_string()))
        }
        "class" if !written.is_there() => Some(Raw::Table(read(&[property])?)),
        "list" => Some(list(
            written.items().map(value).collect::<Result<Vec<_>, _>>()?.into_iter().flatten(),
            &written.place(),
        )),
        _ => plain(written),
    })
}
