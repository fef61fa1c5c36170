//! The kinds of archive, and their limits.

use super::*;

/// Each holds `bot(1)`. GNU tar and Python made them.
const SAMPLES: [&str; 5] = ["bot.tar.bz2", "bot.tar.gz", "bot.tar.xz", "bzip2.zip", "lzma.zip"];

fn sample(name: &str) -> Vec<u8> {
    fs::read(repository("tests/course/archives").join(name)).unwrap()
}

/// It takes any name, as `tar::Builder` does not.
fn tar(members: &[(&[u8], tar::EntryType, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, kind, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        header.set_entry_type(*kind);
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// A zip of `bot(1)` in one stored block, which is alike in Deflate and Deflate64.
fn zip_with_method(method: u8) -> Vec<u8> {
    let source = bot(1);
    let length = source.len() as u8;
    let block = [&[1, length, 0, !length, 255], source.as_bytes()].concat();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("my_bot.lua", stored).unwrap();
    zip.write_all(&block).unwrap();
    let (mut bytes, mut crc) = (zip.finish().unwrap().into_inner(), flate2::Crc::new());
    crc.update(source.as_bytes());
    for at in [8, bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 10] {
        bytes[at] = method;
        bytes[at + 6..at + 10].copy_from_slice(&crc.sum().to_le_bytes());
        bytes[at + 14] = length;
    }
    bytes
}

const FILE: tar::EntryType = tar::EntryType::Regular;

#[test]
fn ordinary_archives_open_within_a_download_and_alone() {
    let (folder, source) = (Folder::new(), bot(1));
    let plain = tar(&[(b"work/bot.lua", FILE, source.as_bytes())]);
    let mut all: Files = SAMPLES.map(|name| (name.into(), sample(name))).into();
    all.extend(files([
        ("plain.tar", &plain),
        ("short.TGZ", &gzip(&plain)),
        ("unpacked-by-a-browser.tar.gz", &plain),
        ("deflate64.zip", &zip_with_method(9)),
    ]));
    for (number, (name, bytes)) in all.iter().enumerate() {
        folder.write(&format!("in/{number}{name}"), bytes);
    }
    let imported = folder.json("import in -o class");
    assert_eq!(problems(&imported), "");
    let ids = column(&imported["students"], "id");
    assert_eq!((ids.len(), &*ids[1]), (all.len(), "1bot"));
    assert!(ids.iter().all(|id| folder.read(&format!("class/{id}/main.lua")) == source));

    folder.write("ada.tar.gz", gzip(&tar(&[(b"my_bot.lua", FILE, GOOD.as_bytes())])));
    assert_eq!(marks(&folder, "ada.tar.gz"), ["ada: 100"]);
    let members =
        [(&b"./4b/ada.tar.xz"[..], FILE, &*sample("bot.tar.xz")), (b"./4b/bo.lua", FILE, b"")];
    folder.write("all.tgz", gzip(&tar(&members)));
    assert_eq!(column(&folder.json("import all.tgz -o other")["students"], "id"), ["ada", "bo"]);
}

#[test]
fn a_bad_archive_costs_only_its_student_and_says_why() {
    let (folder, source) = (Folder::new(), bot(1));
    let whole = tar(&[(b"bot.lua", FILE, source.as_bytes())]);
    let mut wrong_sum = gzip(&whole);
    let at = wrong_sum.len() - 8;
    wrong_sum[at] ^= 1;
    // Gzip's members may follow each other, so one megabyte is compressed only once.
    let (zeros, megabyte) = (gzip(&[0; 1 << 20]), tar(&[(b"data", FILE, &[0; 1 << 20])]));
    let large = [gzip(&megabyte[..512]), zeros.clone()].concat().repeat(130);
    let long_name = tar(&[(b"x", tar::EntryType::GNULongName, &vec![b'a'; 2 << 20])]);
    let cases = [
        ("cut.tar", whole[..1024].to_vec(), "damaged or cut short"),
        ("cut-xz.tar.xz", sample("bot.tar.xz")[..150].to_vec(), "damaged or cut short"),
        ("sum.tgz", wrong_sum, "damaged or cut short"),
        ("large.tgz", large, "unpacks to more than 128 MB"),
        ("name.tar", long_name, "damaged"),
        ("link.tar", tar(&[(b"bot.lua", tar::EntryType::Symlink, b"")]), "links are not followed"),
        ("up.tar", tar(&[(b"../bot.lua", FILE, source.as_bytes())]), "leads out of the tar"),
        ("ppmd.zip", zip_with_method(98), "zip it again with Deflate"),
    ];
    for (name, bytes, _) in &cases {
        folder.write(&format!("in/{name}"), bytes);
    }
    let imported = folder.write("in/ada.tar", &whole).json("import in -o class");
    assert_eq!(column(&imported["students"], "id"), ["ada"]);
    for (name, _, why) in cases {
        let id = name.split('.').next().unwrap();
        assert_has(&folder.read(&format!("class/{id}/NOT-IMPORTED.txt")), &[why]);
    }
    folder.ttt("import in/cut.tar -o other").refused(&["damaged or cut short"]);
}

#[test]
fn names_that_are_not_utf_8_are_read_in_a_code_page() {
    let folder = Folder::new();
    let names: [&[u8]; 3] = [b"Zo\xe9.lua", b"Zo\xeb.lua", "Łukasz.lua".as_bytes()];
    folder.write("in.tar", tar(&names.map(|name| (name, FILE, WEAK.as_bytes()))));
    // Other systems have no such names.
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::ffi::OsStrExt;
        fs::create_dir(folder.path("in")).unwrap();
        for name in names.map(std::ffi::OsStr::from_bytes) {
            fs::write(folder.path("in").join(name), WEAK).unwrap();
        }
        for path in ["in", "'in/*'"] {
            assert_eq!(marks(&folder, path), ["Zoé: 10", "Zoë: 10", "Łukasz: 10"]);
        }
    }
    for download in ["in.tar", "in"].into_iter().filter(|it| folder.path(it).exists()) {
        let ran = folder.ttt(&format!("import {download} -o class"));
        assert_has(&ran.err, &["if `Zoé.lua` is wrong"]);
        assert_eq!(listing(&folder, "class"), ["Zoé", "Zoë", "names.csv", "Łukasz"]);
    }
}

#[test]
fn a_numbered_copy_of_a_compressed_tar_opens() {
    let names = ["ada/hw.tar (1).gz", "bo/hw.tar(1).gz", "cy/hw.tar-1.gz"];
    let download = names.map(|name| (name.into(), sample("bot.tar.gz"))).into();
    assert_eq!(column(&import(&Folder::new(), &download)["students"], "id"), ["ada", "bo", "cy"]);
}
