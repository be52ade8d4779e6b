//! Adding a file to the player's datasheets. It is here because an `.odds` file is read as a workbook's is.

use std::path::Path;

use super::Wh40k;
use crate::error::{Error, Result, printable};
use crate::import::loader::{Loader, display_name};
use crate::import::{DatasheetSource, Datasheets, StoredSource, read_source};
use crate::notation::System;
use crate::options::Options;
use crate::workbook::definitions::Definitions;
use crate::workbook::files::{Files, Role};
use crate::workbook::settings;

impl Datasheets {
    /// Adds a roster, an `.odds` file, a card file, a folder of those or the 40kdc data set, in place of an earlier
    /// version of it. The `date`, such as `2026-07-31`, is for a file that does not give its own. Of the `options`, it heeds
    /// the edition and the limits.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    /// use oddsmith::{Datasheets, Options};
    ///
    /// let files = BTreeMap::from([("mine.odds", "unit Mist Guard\n 5x T4 Sv3+ W2")]);
    /// let mut datasheets = Datasheets::default();
    /// datasheets.add("mine.odds", "2026-07-31", &Options::default(), &files)?;
    /// assert!(datasheets.show("mist guards", &Options::default())?.text.contains("5x T4 Sv3+ W2"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn add(
        &mut self,
        path: impl AsRef<Path>,
        date: &str,
        options: &Options,
        loader: &dyn Loader,
    ) -> Result<DatasheetSource> {
        let (path, name) = (path.as_ref(), display_name(path.as_ref()));
        if path == "-" {
            return Err(Error::invalid("a source of datasheets is known by the name of its file")
                .help("save it as one"));
        }
        let mut source = match read_source(path, options, loader)? {
            Some(source) => source,
            None => written_units(path, options, loader)?,
        };
        if source.units.is_empty() {
            return Err(Error::invalid(format!("`{name}` has no units to add")));
        }
        if source.about.name.is_empty() {
            let identity = loader.identity(path);
            // A folder may be given as `.`.
            let file_name = path.file_name().or(identity.file_name()).unwrap_or(path.as_os_str());
            source.about.name = printable(&file_name.to_string_lossy());
            if identity.components().count() > 1 {
                source.about.path_checksum = Some(crc32fast::hash(identity.as_os_str().as_encoded_bytes()));
            }
        }
        if source.about.date.is_empty() {
            source.about.date = date.into();
        }
        Ok(self.insert(source))
    }
}

fn written_units(path: &Path, options: &Options, loader: &dyn Loader) -> Result<StoredSource> {
    let mut files = Files::new(options, loader);
    files.open(path, Role::Main);
    let (system, edition) = settings::settle(&mut files, options);
    Error::check(std::mem::take(&mut files.errors))?;
    if system != System::Wh40k {
        return Err(Error::invalid("datasheets are only for Warhammer 40,000"));
    }
    let (definitions, notes) = Definitions::<Wh40k>::read(&files.all, edition, None, &options.limits);
    Error::check(notes.errors)?;
    let units = definitions.catalog.units().map(|(army, unit)| (army.cloned(), (**unit).clone()));
    Ok(StoredSource::of_units(&units.collect::<Vec<_>>(), edition))
}
