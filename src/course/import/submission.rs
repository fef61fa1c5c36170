//! Makes a bot of what one student handed in.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::archive::{Archive, UnpackLimit};
use super::attempts::Upload;
use super::collect::{Collector, LuaFile, REPLACED, why_not_text};
use super::entry::{RequiredModules, as_in_handout, could_start, entry_scripts, shared_folder};
use super::{Note, names, platform};
use crate::bots::SourceFiles;
use crate::config::EXAMPLES;
use crate::config::bot_files::{MAX_BOT_FILES, MAX_BOT_MEGABYTES, MAX_DEPTH};
use crate::course::kit;
use crate::support::text;

/// How many unused files of one student are listed.
const MAX_NOTES: usize = 20;
/// How much of a submission with no script goes into its fingerprint.
const FINGERPRINTED_FILES: usize = 20;
const FINGERPRINTED_BYTES: u64 = 1 << 18;

/// What became of one student's files.
#[derive(Default)]
pub(crate) struct Submission {
    /// By path within the bot's folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Why there is no entry script. The candidates, if any, are among the files.
    pub problem: Option<String>,
    /// Whether it has a Lua file, or an unreadable file that may be one.
    pub(super) has_code: bool,
    /// Says which script was taken for the bot, if others could have been.
    pub(super) entry_choice: Option<String>,
    /// The files that are not used.
    pub notes: Vec<Note>,
    /// How many scripts beside the entry script no other requires. `None` past a limit.
    pub spare_scripts: Option<usize>,
    /// If there are no files, a hash that distinguishes it from another with none.
    pub(super) fingerprint: Option<String>,
    /// How many bytes were unpacked to find all this.
    pub(super) unpacked: u64,
}

impl Submission {
    /// Unpacks one student's archive or folder, as it would be within a download.
    pub fn read(path: &Path) -> Submission {
        let refused = |why| Submission { problem: Some(why), ..Submission::default() };
        let mut archive = match Archive::open(path, None, UnpackLimit::default()) {
            Ok(archive) => archive,
            Err(why) => return refused(why),
        };
        if let Some(platform) = platform::of_class(&archive) {
            return refused(format!("it is a class from {platform}: unpack it with ttt import"));
        }
        let mut submission = Submission::of_all(&mut archive);
        submission.notes.append(&mut archive.dropped);
        submission
    }

    /// The same for a zip in memory whose scripts come to at most `megabytes`. It opens no archive
    /// within that, so that it takes little time and memory.
    pub fn of_zip(bytes: Vec<u8>, megabytes: u64) -> Submission {
        let refused = |why| Submission { problem: Some(why), ..Submission::default() };
        if !bytes.starts_with(b"PK") {
            return refused("it is not a zip".into());
        }
        let mut archive = match Archive::of_bytes(bytes, &mut UnpackLimit::default()) {
            Ok(archive) => archive,
            Err(why) => return refused(why),
        };
        archive
            .entries
            .retain(|it| it.path.last().is_some_and(|name| names::lua_stem(name).is_some()));
        if archive.entries.iter().map(|it| it.size).fold(0, u64::saturating_add) > megabytes << 20 {
            return refused(format!("its Lua files come to more than {megabytes} MB"));
        }
        Submission::of_all(&mut archive)
    }

    /// The same for a single script.
    pub fn of_script(bytes: Vec<u8>) -> Submission {
        let text = text::decode(&bytes, text::Expect::Western).text;
        let problem = why_not_text(&bytes, &text).map(|kind| format!("it is {kind}"));
        Submission {
            files: [(SourceFiles::ENTRY.into(), bytes)].into(),
            problem,
            ..Submission::default()
        }
    }

    /// Takes a whole archive for one student's work.
    pub(super) fn of_all(archive: &mut Archive) -> Submission {
        let paths = archive.entries.iter().map(|entry| entry.path.clone()).enumerate();
        let uploads: Vec<_> =
            paths.map(|(entry, path)| Upload { entry, path, number: 0 }).collect();
        Submission::of(archive, &uploads, [].iter())
    }

    /// `earlier` has uploads, newest first, that may hold the rest of the bot.
    pub(super) fn of<'a>(
        archive: &mut Archive,
        uploads: &[Upload],
        earlier: impl Iterator<Item = &'a Upload>,
    ) -> Submission {
        let mut found = Collector::default();
        let outcome = found.gather(archive, uploads).map(|()| found.complete(archive, earlier));
        let has_code = outcome.is_err() || !found.files.is_empty() || !found.failures.is_empty();
        let mut submission =
            Submission { unpacked: found.budget.used, has_code, ..Default::default() };
        submission.problem = outcome.and_then(|()| submission.assemble(&mut found)).err();
        if submission.files.is_empty() {
            submission.take_fingerprint(archive, uploads);
        }
        let notes = &mut submission.notes;
        notes.splice(0..0, found.failures);
        notes.extend(found.others);
        if notes.len() > MAX_NOTES + 1 {
            let more = text::counted(notes.len() - MAX_NOTES - 1, "more file");
            notes.truncate(MAX_NOTES + 1);
            notes[MAX_NOTES].message += &format!("; nor are {more} used");
        }
        submission
    }

    fn take_fingerprint(&mut self, archive: &mut Archive, uploads: &[Upload]) {
        let mut hash = Sha256::new();
        for upload in uploads.iter().take(FINGERPRINTED_FILES) {
            hash.update(archive.entries[upload.entry].size.to_le_bytes());
            let add =
                |file: &mut dyn Read| io::copy(&mut file.take(FINGERPRINTED_BYTES), &mut hash);
            self.unpacked += archive.stream(upload.entry, add).unwrap_or(0);
        }
        self.fingerprint = Some(format!("{:x}", hash.finalize()));
    }

    /// The size of all its files, in bytes.
    pub(super) fn size(&self) -> usize {
        self.files.values().map(Vec::len).sum()
    }

    fn assemble(&mut self, found: &mut Collector) -> Result<(), String> {
        let required = RequiredModules::by(&found.files);
        let mut files = self.undo_renamings(std::mem::take(&mut found.files), &required);
        files.retain(|file| !file.is_meta || required.has(file));
        let is_spare = |file: &&LuaFile| !required.has(file) && !is_as_handed_out(file);
        let scripts = files.iter().filter(is_spare).count() + found.failures.len();
        self.spare_scripts = Some(scripts.saturating_sub(1));
        if files.iter().any(|file| file.original.is_none() && could_start(file)) {
            for file in files.extract_if(.., |file| file.original.is_some() && !required.has(file))
            {
                let original = file.original.filter(|_| !is_as_handed_out(&file));
                let note = |original| Note::new(file.source, format!("it is a copy of {original}"));
                self.notes.extend(original.map(note));
            }
        }
        let mut entries = entry_scripts(&files, &required, !found.failures.is_empty());
        if let Some(bot) = as_in_handout(&entries) {
            let why = format!("the bot is {}, which is the name in the handout", kit::BOT);
            let others = entries.iter().filter(|file| file.bytes != bot.bytes);
            self.notes.extend(others.clone().map(|file| Note::new(&file.source, &why)));
            let others: Vec<_> = others.take(5).map(|it| path_within(it, &bot.folder)).collect();
            self.entry_choice = (!others.is_empty())
                .then(|| format!("{why}, and not {}", text::listed(others, "or")));
            entries = vec![bot];
        }
        let root = shared_folder(&entries);
        match entries[..] {
            [] => Err(why_no_script(found)),
            [entry] => self.add_files(&files, Some(entry), root, &required),
            _ => {
                self.add_files(&files, None, root, &required)?;
                let names = entries.iter().take(5).map(|file| path_within(file, root));
                let names = text::listed(names, "or");
                Err(format!("the bot could be {names}: the right one must be named main.lua"))
            }
        }
    }

    /// Restores the names that an upload or a download changed, and drops replaced uploads.
    fn undo_renamings(
        &mut self,
        mut files: Vec<LuaFile>,
        required: &RequiredModules,
    ) -> Vec<LuaFile> {
        let present: HashSet<_> =
            files.iter().map(|it| (it.folder.clone(), it.stem.clone())).collect();
        for file in files.iter_mut().filter(|file| !required.has(file)) {
            let stems = names::stems(&file.stem);
            let is_wanted = |stem: &&str| stem.eq_ignore_ascii_case("main") || required.names(stem);
            let is_free = |stem: &&str| !present.contains(&(file.folder.clone(), stem.to_string()));
            let stem = match file.number {
                0 => stems.filter(is_wanted).find(is_free),
                _ => stems.clone().find(is_wanted).or(stems.last()),
            };
            file.stem = stem.unwrap_or(&file.stem).to_owned();
        }
        files.sort_by(|a, b| (&a.folder, &a.stem, b.number).cmp(&(&b.folder, &b.stem, a.number)));
        files.dedup_by(|old, new| {
            let is_replaced =
                (&old.folder, &old.stem) == (&new.folder, &new.stem) && old.number < new.number;
            if is_replaced {
                self.notes.push(Note::new(&old.source, REPLACED));
            }
            is_replaced
        });
        files
    }

    /// Takes the files under `root`, with `entry` as `main.lua`.
    fn add_files(
        &mut self,
        files: &[LuaFile],
        entry: Option<&LuaFile>,
        root: &[String],
        required: &RequiredModules,
    ) -> Result<(), String> {
        let mut taken = HashSet::from([SourceFiles::ENTRY.to_owned()]);
        self.files.extend(entry.map(|entry| (SourceFiles::ENTRY.into(), entry.bytes.clone())));
        let mut rest: Vec<_> = files.iter().collect();
        rest.retain(|file| entry.is_none_or(|it| it.bytes != file.bytes || required.has(file)));
        rest.sort_by_key(|file| !required.paths.contains(&module_within(file, root)));
        for file in rest {
            let why = if !file.folder.starts_with(root) {
                "it is outside the folder of the bot".into()
            } else if file.folder.len() > root.len() + MAX_DEPTH {
                format!("it is more than {MAX_DEPTH} folders deep")
            } else {
                let module = module_within(file, root);
                let mut parts: Vec<_> = module.split('/').map(names::portable).collect();
                // A folder must not have the name of a file beside it.
                for folder in parts.iter_mut().rev().skip(1) {
                    if [".lua", ".txt"].iter().any(|it| names::without(folder, it).is_some()) {
                        folder.push('_');
                    }
                }
                let name = names::unique(&parts.join("/"), |name| taken.insert(name + ".lua"));
                // A module must keep its name to be found, and Linux takes any name.
                let keeps_name = cfg!(target_os = "linux")
                    && required.paths.contains(&module)
                    && module.len() < 200
                    && module != "main"
                    && !module.contains(char::is_control)
                    && !self.files.contains_key(&format!("{module}.lua"));
                let name = if keeps_name { module } else { name };
                self.files.insert(name + ".lua", file.bytes.clone());
                continue;
            };
            self.notes.push(Note::new(&file.source, why));
        }
        let bytes: usize = self
            .files
            .values()
            .map(|bytes| text::decode(bytes, text::Expect::Western).text.len())
            .sum();
        let excess = if self.files.len() > MAX_BOT_FILES {
            format!("it has more than {MAX_BOT_FILES} Lua files")
        } else if bytes > MAX_BOT_MEGABYTES << 20 {
            format!("its Lua files come to more than {MAX_BOT_MEGABYTES} MB")
        } else {
            return Ok(());
        };
        self.files.clear();
        Err(excess)
    }

    /// The bot as it would be read from a folder called `title`.
    pub fn script(&self, title: &str) -> SourceFiles {
        let files = self.files.iter().filter(|_| self.problem.is_none());
        SourceFiles {
            title: title.into(),
            is_folder: true,
            files: files
                .map(|(path, bytes)| {
                    (path.clone(), text::decode(bytes, text::Expect::Western).text)
                })
                .collect(),
            refusal: self.problem.clone(),
        }
    }
}

/// Whether it is the starter or an example under its own name, and so not worth a remark.
fn is_as_handed_out(file: &LuaFile) -> bool {
    let mut names = EXAMPLES.iter().map(|(name, _)| *name).chain(kit::BOT.strip_suffix(".lua"));
    file.original.is_some() && names.any(|name| name == file.stem)
}

fn module_within(file: &LuaFile, root: &[String]) -> String {
    let folders = file.folder.iter().skip(root.len()).map(|part| format!("{part}/"));
    folders.chain([file.stem.clone()]).collect()
}

fn path_within(file: &LuaFile, root: &[String]) -> String {
    text::one_line(&(module_within(file, root) + ".lua"), 100)
}

fn why_no_script(found: &mut Collector) -> String {
    let name = |note: &Note| text::one_line(note.file.rsplit('/').next().unwrap_or_default(), 200);
    match (found.failures.is_empty(), &found.others[..]) {
        (false, _) => {
            let failure = found.failures.remove(0);
            format!("{} cannot be used: {}", name(&failure), failure.message)
        }
        (true, []) => "it has no .lua file".into(),
        (true, others) => {
            let names = text::listed(others.iter().take(3).map(name), "and");
            found.others.drain(..others.len().min(3));
            format!("it has no .lua file, only {names}")
        }
    }
}
