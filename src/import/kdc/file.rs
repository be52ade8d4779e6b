//! Finds the data set's one JSON text: in the npm archive, in the wheel, in what either unpacks to, or by itself.

use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use serde::Deserialize;

use crate::error::{Error, ErrorKind, Limits, Result, decode};
use crate::import::loader::{Loader, display_name, read};
use crate::import::zipped;

/// Where a package has its data and its version, from its own folder.
struct Layout {
    folder: &'static str,
    data: &'static str,
    version: &'static str,
}

const NPM: Layout = Layout { folder: "package", data: SCRIPT, version: "package.json" };
const WHEEL: Layout = Layout { folder: "wh40kdc", data: "_bundle.json", version: "_version.py" };

const SCRIPT: &str = "dist/data/bundle.generated.js";
const SCRIPT_START: &str = "const JSON_TEXT";

/// The npm archive unpacks to about three times the size of its data, and the rest is passed over.
const FILES_IN_AN_ARCHIVE: u64 = 4;

pub(super) struct Package {
    pub json: String,
    /// Its data alone does not have one.
    pub version: Option<String>,
}

impl Package {
    fn new(name: &str, data: &[u8], version: Option<Vec<u8>>) -> Result<Self> {
        let text = decode(name, data)?;
        let json = match text.split_once(SCRIPT_START).filter(|_| !text.trim_start().starts_with('{')) {
            Some((_, rest)) => {
                let string = rest.trim_start().trim_start_matches('=');
                String::deserialize(&mut serde_json::Deserializer::from_str(string))
                    .map_err(|cause| zipped::damaged(name, cause))?
            }
            None => text,
        };
        Ok(Self { json, version: version.and_then(|file| version_in(&String::from_utf8_lossy(&file))) })
    }
}

fn version_in(file: &str) -> Option<String> {
    let (_, rest) = file.split_once("\"version\"").or_else(|| file.split_once("__version__"))?;
    let version = rest.split('"').nth(1)?;
    let is_plain = version.chars().all(|it| it.is_ascii_alphanumeric() || ".-+".contains(it));
    (is_plain && (1..=32).contains(&version.len())).then(|| version.into())
}

/// From a package's folder, or from the folder that holds that.
pub(super) fn in_folder(folder: &Path, limits: &Limits, loader: &dyn Loader) -> Result<Package> {
    for layout in [WHEEL, NPM] {
        for root in [folder.join(layout.folder), folder.into()] {
            let path = root.join(layout.data);
            match read(loader, &path, limits) {
                Err(error) if error.kind() == ErrorKind::Io => {}
                data => {
                    let version = read(loader, &root.join(layout.version), limits).ok();
                    return Package::new(&display_name(&path), &data?, version);
                }
            }
        }
    }
    Err(lacks_data(&display_name(folder)))
}

/// `None` for a file of any other kind.
pub(super) fn in_file(name: &str, bytes: &[u8], limits: &Limits) -> Result<Option<Package>> {
    if bytes.starts_with(b"\x1f\x8b") {
        return in_tar(name, GzDecoder::new(bytes), limits).map(Some);
    }
    // Some browsers undo the compression of what they download.
    if bytes.get(257..262) == Some(b"ustar") && bytes.contains(&0) {
        return in_tar(name, bytes, limits).map(Some);
    }
    match zip::ZipArchive::new(Cursor::new(bytes)) {
        Ok(archive) => in_wheel(name, archive, limits),
        Err(_) => is_data(bytes).then(|| Package::new(name, bytes, None)).transpose(),
    }
}

fn in_wheel(
    name: &str,
    mut archive: zip::ZipArchive<Cursor<&[u8]>>,
    limits: &Limits,
) -> Result<Option<Package>> {
    let mut contents = |file: &str| {
        let Some(index) = archive.index_for_name(&format!("{}/{file}", WHEEL.folder)) else {
            return Ok(None);
        };
        let entry = archive.by_index(index).map_err(|cause| zipped::damaged(name, cause))?;
        zipped::contents(name, entry.size(), entry, limits).map(Some)
    };
    let Some(data) = contents(WHEEL.data)? else { return Ok(None) };
    Package::new(name, &data, contents(WHEEL.version)?).map(Some)
}

fn in_tar(name: &str, unpacked: impl Read, limits: &Limits) -> Result<Package> {
    let most = limits.file_bytes().saturating_mul(FILES_IN_AN_ARCHIVE).saturating_add(1);
    let mut unpacked = unpacked.take(most);
    let found = npm_files(name, &mut unpacked, limits);
    limits.check_file(name, (most - unpacked.limit()).div_ceil(FILES_IN_AN_ARCHIVE))?;
    let [data, version] = found?;
    Package::new(name, &data.ok_or_else(|| lacks_data(name))?, version)
}

/// The contents of the data's file, and of the version's.
fn npm_files(name: &str, unpacked: &mut impl Read, limits: &Limits) -> Result<[Option<Vec<u8>>; 2]> {
    let damaged = |cause: io::Error| zipped::damaged(name, cause);
    let mut found = [None, None];
    for entry in tar::Archive::new(&mut *unpacked).entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        // Like npm, this takes no notice of the name of the top folder.
        let (_, inside) = path.split_once('/').unwrap_or_default();
        if let Some(at) = [NPM.data, NPM.version].iter().position(|file| *file == inside) {
            found[at] = Some(zipped::contents(name, entry.size(), entry, limits)?);
        }
    }
    // The checksum is at the very end.
    io::copy(unpacked, &mut io::sink()).map_err(damaged)?;
    Ok(found)
}

fn lacks_data(name: &str) -> Error {
    Error::invalid(format!("`{name}` does not hold the 40kdc data set"))
        .help(format!("its packages have `{}` or `{}`", NPM.data, WHEEL.data))
}

/// Whether this is the npm package's script, or a JSON object with a table that no other kind of file has.
fn is_data(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let tables = ["\"unit_compositions\"", "\"leader_attachments\"", "\"ability_id\""];
    text.starts_with(SCRIPT_START) || (text.starts_with('{') && tables.iter().any(|key| text.contains(key)))
}
