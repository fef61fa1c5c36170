//! Builds Lua 5.4 from the sources in the `lua-src` crate, with the patches in `src/sandbox/vm/c`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use embed_manifest::manifest::{ActiveCodePage, ExecutionLevel, Setting};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const OURS: &str = "src/sandbox/vm/c";
/// Must match the build dependency in `Cargo.toml`, which has cargo download it.
const LUA_SRC_VERSION: &str = "=551.0.2";
const LUA_FOLDER: &str = "lua-5.4.9";
/// The scripts that a bare name falls back to, easiest first.
const EXAMPLES: [&str; 8] = [
    "first_free",
    "random_pick",
    "centre",
    "win_or_block",
    "alpha_beta",
    "monte_carlo",
    "word_guess",
    "word_search",
];

fn main() -> Result<()> {
    // Without this line, any new file in the package would make cargo compile again.
    println!("cargo::rerun-if-changed={OURS}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let patched = out.join("lua");
    fs::create_dir_all(&patched)?;
    for file in files_in(&find_lua(&out)?)? {
        // `fs::copy` would keep the read-only mode of a vendored file.
        fs::write(patched.join(file.file_name().ok_or("no file name")?), read_text(&file)?)?;
    }
    for patch in files_in(&Path::new(OURS).join("patches"))? {
        apply(&patch, &patched).map_err(|error| format!("{}: {error}", patch.display()))?;
    }
    compile(&patched);
    carry_examples(&out)?;
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        describe_to_windows()?;
    }
    Ok(())
}

/// `lua-src` does not say where its files are, so cargo is asked about a package that uses it.
fn find_lua(out: &Path) -> Result<PathBuf> {
    let manifest = out.join("probe/Cargo.toml");
    fs::create_dir_all(out.join("probe"))?;
    fs::write(
        &manifest,
        format!(
            "[package]\nname = \"probe\"\nedition = \"2021\"\n[lib]\npath = \"none.rs\"\n\
             [dependencies]\nlua-src = \"{LUA_SRC_VERSION}\"\n[workspace]\n"
        ),
    )?;
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--offline", "--format-version=1", "--filter-platform"])
        .arg(env::var("HOST")?)
        .arg("--manifest-path")
        .arg(&manifest)
        .output()?;
    if !output.status.success() {
        return Err(format!("cargo metadata: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "lua-src");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("cargo does not know lua-src")?).with_file_name(LUA_FOLDER))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

/// Git on Windows may have checked the file out with CRLF.
fn read_text(file: &Path) -> Result<String> {
    Ok(fs::read_to_string(file)?.replace("\r\n", "\n"))
}

fn apply(patch: &Path, folder: &Path) -> Result<()> {
    for part in read_text(patch)?.split("\n--- a/").skip(1) {
        let name = part.lines().next().ok_or("no file name")?;
        let text = format!("--- a/{}\n", part.strip_suffix('\n').unwrap_or(part));
        let file = folder.join(name);
        let changed = diffy::apply(&read_text(&file)?, &diffy::Patch::from_str(&text)?);
        fs::write(file, changed.map_err(|error| format!("{name}: {error}"))?)?;
    }
    Ok(())
}

/// The binary carries copies that cargo does not watch, so that editing a script in `players/`
/// compiles nothing.
fn carry_examples(out: &Path) -> Result<()> {
    let mut list = String::from("&[");
    for name in EXAMPLES {
        let source = read_text(Path::new(&format!("players/{name}.lua")))
            .map_err(|error| format!("players/{name}.lua: {error}"))?;
        list += &format!("({name:?}, {source:?}),");
    }
    Ok(fs::write(out.join("examples.rs"), list + "]")?)
}

fn compile(patched: &Path) {
    let mut build = cc::Build::new();
    build
        .file(Path::new(OURS).join("unit.c"))
        .include(patched)
        .include(OURS)
        .define("LUA_COMPAT_5_3", None);
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        build.define("LUA_USE_POSIX", None);
    }
    if !build.get_compiler().is_like_msvc() {
        // Fused multiply-adds and an unsigned `char` would set aarch64 apart.
        build.flag("-ffp-contract=off").flag("-fsigned-char");
        // These keep each instruction's own jump to the next, which the processor predicts better.
        build.flag_if_supported("-fno-crossjumping").flag_if_supported("-fno-gcse");
        // This lets the libraries inline the API's small functions.
        build.flag_if_supported("-fno-semantic-interposition");
    }
    build.opt_level(2).warnings(false).compile("ttt_lua");
}

/// Asks for UTF-8 and long paths, and for as much stack as other systems give the main thread.
fn describe_to_windows() -> Result<()> {
    const STACK_BYTES: usize = 8 << 20;
    let manifest = embed_manifest::empty_manifest()
        .active_code_page(ActiveCodePage::Utf8)
        .long_path_aware(Setting::Enabled)
        .requested_execution_level(ExecutionLevel::AsInvoker);
    embed_manifest::embed_manifest(manifest)?;
    let flag = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    Ok(())
}
