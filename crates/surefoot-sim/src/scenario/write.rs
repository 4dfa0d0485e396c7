//! Writing a scenario as TOML that a person would want to edit.

use super::file::ScenarioFile;

impl ScenarioFile {
    pub(crate) fn to_toml(&self) -> String {
        let text = toml::to_string(self).unwrap_or_default();
        let Ok(mut document) = text.parse::<toml_edit::DocumentMut>() else { return text };
        for (_, item) in document.iter_mut() {
            match item {
                toml_edit::Item::Table(table) => put_entries_on_lines(table),
                toml_edit::Item::ArrayOfTables(tables) => tables.iter_mut().for_each(put_entries_on_lines),
                _ => {}
            }
        }
        document.to_string()
    }
}

/// Lists of entries read best with one to a line, which the serialiser does not offer.
fn put_entries_on_lines(table: &mut toml_edit::Table) {
    for (mut key, item) in table.iter_mut().filter(|(_, item)| item.is_array_of_tables()) {
        item.make_value();
        key.fmt();
        if let Some(list) = item.as_array_mut() {
            list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n  "));
            list.set_trailing(",\n");
        }
    }
}
