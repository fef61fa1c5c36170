use std::io::{Cursor, Write};

use super::archive::{Archive, UnpackLimit};
use super::*;
use crate::bots::lua::outline;
use crate::course::mutants::{mutants, text_mutants};

const NAMES: [&str; 8] = [
    "ngzoë_LATE_17_900_util-1.lua",
    "LATE_anon_aB3xZ_900_bot (1).lua.txt",
    "Zoë Ng_17_assignsubmission_file_/bot.lua",
    "Bot_z_ng_attempt_2026-03-01-09-05-00_bot.lua",
    "Bot_z_ng_attempt_2026-03-01-09-05-00.txt",
    "assignment_1_export/submission_2/lib/aux.lua",
    "17-55 - A0012345 Zoë Ng - Mar 1, 2026 905 PM - bot.lua",
    "class\\ada\\main.lua",
];
const BOT: &str =
    "local aux = require 'lib.aux' --[=[ é ]=]\nfunction move() return \"a\\\"1\" end";
const METADATA: &str = "submission_2:\n  :submitters:\n  - :name: Zoë\n    :sid: &a '7'\n  \
    :created_at: 2026-03-01 09:05:00 Z\n  :history: [{:score: 1}]\n";

fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in files {
        if zip.start_file(name, options).is_ok() {
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Returns the number of bots, whose paths must all stay within their folders.
fn unpack(bytes: Vec<u8>) -> usize {
    let archive =
        Archive::of_bytes(bytes, &mut UnpackLimit::of(1)).map_err(crate::support::Problem::new);
    let download = archive.and_then(|it| Download::unpack(it, None));
    let mut bots = 0;
    for work in download.map(|download| download.work).unwrap_or_default() {
        for submission in work.attempts.iter().map(|attempt| &attempt.submission) {
            for path in submission.files.keys() {
                let path = format!("{}/{path}", names::portable(&work.owners[0].id));
                assert_eq!(names::split(&path).unwrap().join("/"), names::composed(&path));
                assert!(!path.split('/').any(|part| part.starts_with('.')), "{path}");
            }
            bots += usize::from(submission.problem.is_none());
        }
    }
    bots
}

#[test]
fn no_name_makes_a_platform_s_reader_panic() {
    let readers = [naming::moodle, naming::blackboard, naming::gradescope];
    let mut claimed = 0;
    for name in text_mutants(&NAMES, 20_000) {
        claimed += readers.iter().filter_map(|read| read(&name)).count();
        claimed += canvas::parse_names([name.as_str()].into_iter()).len();
        claimed += d2l::parse_names([name.as_str()].into_iter()).len();
        let fit = names::portable(&name);
        assert!(!fit.is_empty() && !fit.contains(['/', '\\', '\0']) && !fit.starts_with('.'));
        assert!(!fit.ends_with(['.', ' ']), "{fit:?}");
    }
    assert!(claimed > 2000);
}

#[test]
fn no_entry_s_name_panics_or_escapes() {
    let names: Vec<_> = text_mutants(&NAMES, 9000).collect();
    // Each download has three damaged copies of one name.
    let download = |first: usize| names[first..].iter().step_by(NAMES.len()).take(3);
    let bots = (0..3000).map(|first| unpack(zip(download(first).map(|name| (name.as_str(), BOT)))));
    assert!(bots.sum::<usize>() > 1000);
}

#[test]
fn no_damaged_zip_panics() {
    let samples = NAMES.map(|name| zip([(name, BOT), (gradescope::FILE, METADATA)]));
    assert!(mutants(&samples, 3000).map(unpack).sum::<usize>() > 100);
}

#[test]
fn no_damaged_tar_panics() {
    let tar = |name: &str| {
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(BOT.len() as u64);
        tar.append_data(&mut header, name, BOT.as_bytes()).unwrap();
        tar.into_inner().unwrap()
    };
    let plain = tar(&("long name ".repeat(12) + "bot.lua"));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    gzip.write_all(&plain).and(bzip2.write_all(&plain)).unwrap();
    let xz = include_bytes!("../../../tests/course/archives/bot.tar.xz").to_vec();
    let samples = [tar("ada.lua"), plain, gzip.finish().unwrap(), bzip2.finish().unwrap(), xz];
    assert_eq!(samples.clone().map(unpack), [1; 5]);
    assert!(mutants(&samples, 2000).map(unpack).sum::<usize>() > 100);
}

#[test]
fn no_metadata_or_script_panics() {
    let read = text_mutants(&[METADATA], 5000).flat_map(|text| gradescope::submitters(&text));
    assert!(read.count() > 500);
    let modules =
        text_mutants(&[BOT], 5000).map(|it| outline::required(&outline::tokens(&it)).len());
    assert!(modules.sum::<usize>() > 500);
}
