//! The fields of a level or an entity, as TOML would have had them.

use super::Project;
use crate::content::import::document::Item;
use crate::content::import::draft::{entry, list, plain, point};
use crate::content::levels::Placement;
use crate::content::toml::{Entry, Raw};
use crate::diagnostic::Diagnostic;

#[derive(Clone)]
pub struct Context<'a> {
    pub project: &'a Project<'a>,
    /// The id of the level that is being read.
    pub level: String,
    /// The size of the present layer's cells, and its offset.
    pub grid: Option<(f64, [f64; 2])>,
}

impl Context<'_> {
    /// A field that is null is left out, so that the kind's own value stands.
    pub fn read(&self, owner: Item) -> Result<Vec<Entry>, Diagnostic> {
        let fields = owner.get("fieldInstances").items().map(|field| {
            let value = self.value(field.get("__value"))?;
            Ok(value.map(|value| entry(field.get("__identifier").text(), value, &field.place())))
        });
        fields.filter_map(Result::transpose).collect()
    }

    fn value(&self, value: Item) -> Result<Option<Raw>, Diagnostic> {
        let (place, target) = (value.place(), value.get("entityIid"));
        Ok(if value.items().len() > 0 {
            Some(list(
                value
                    .items()
                    .map(|item| self.value(item))
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .flatten(),
                &place,
            ))
        } else if let Some((size, offset)) = self.grid.filter(|_| value.get("cx").is_there()) {
            let cell = value.pair(["cx", "cy"], 0.0)?;
            Some(point([0, 1].map(|axis| offset[axis] + (cell[axis] + 0.5) * size), &place))
        } else if !target.is_there() {
            plain(value)
        } else if value.get("levelIid").text() == self.level {
            Some(Raw::Reference(target.text().into()))
        } else {
            self.project.levels.get(value.get("levelIid").text()).map(|(level, _)| {
                let members = [
                    ("level", level.clone()),
                    ("placement_id", Placement::labelled_id(level, target.text())),
                ];
                Raw::Table(members.map(|(key, text)| entry(key, Raw::Text(text), &place)).into())
            })
        })
    }
}
