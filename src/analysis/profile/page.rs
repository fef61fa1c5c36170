//! A profile as one page: a flame graph, the functions and the source. It has no script, and
//! loads nothing.

use super::{FunctionSteps, Profile, StackSteps};
use crate::bots::SourceFiles;
use crate::support::text::{grouped, html, one_line, static_page};

/// A bar with less than this share of all steps would be too thin to see.
const THINNEST: f64 = 0.0005;

/// The HTML for the profile of the bot with this source.
pub(crate) fn page(profile: &Profile, source: &SourceFiles) -> String {
    let (title, summary) = (escape(&source.title), escape(&profile.summary()));
    let forfeit = profile.forfeit.as_ref().map_or_else(String::new, |forfeit| {
        let (reason, message) = (forfeit.fault.reason().name(), escape(forfeit.fault.message()));
        format!("<p class=\"forfeit\">It forfeits ({reason}): {message}</p>")
    });
    let body = format!(
        r#"<h1>Profile of {title}</h1>
<p>{summary}.</p>
{forfeit}
<h2>Flame graph</h2>
<p class="note">Each bar is a function, below the one that called it. Its width is its share of the
steps, with all that it calls. A bar links to its source.</p>
<div class="flame">{bars}</div>
<h2>Functions</h2>
<div class="scroll"><table>
<tr><th>Function<th>Location<th class="number">Own steps<th class="number">Share<th class="number">With its calls
{functions}</table></div>
{files}"#,
        bars = bars(profile, &profile.stacks, 0, profile.steps),
        functions = String::from_iter(profile.functions.iter().map(|it| function_row(profile, it))),
        files = files(profile, source),
    );
    static_page(&format!("Profile of {title}"), include_str!("page.css"), &body)
}

/// The bars at `depth` of stacks that are the same before it, and have `whole` steps.
fn bars(profile: &Profile, stacks: &[StackSteps], depth: usize, whole: u64) -> String {
    let groups = stacks.chunk_by(|one, next| one.functions.get(depth) == next.functions.get(depth));
    let bar = |group: &[StackSteps]| {
        let index = *group[0].functions.get(depth)?;
        let (function, steps) = (&profile.functions[index], group.iter().map(|it| it.steps).sum());
        (profile.share(steps) >= THINNEST).then(|| {
            format!(
                "<div style=\"width:{width:.3}%\"><a href=\"#{anchor}\" style=\"--hue:{hue}\" \
                 title=\"{name} ({location}): {count} steps, {share}\">{name} {share}</a>{callees}</div>",
                width = 100.0 * steps as f64 / whole as f64,
                anchor = anchor(&function.file, function.line),
                hue = 8 + index * 17 % 46,
                name = escape(&function.name),
                location = location(function),
                count = grouped(steps),
                share = profile.percent(steps),
                callees = bars(profile, group, depth + 1, steps),
            )
        })
    };
    groups.filter_map(bar).collect()
}

fn function_row(profile: &Profile, function: &FunctionSteps) -> String {
    format!(
        "<tr><td><a href=\"#{}\">{}</a><td>{}{}<td class=\"number\">{}\n",
        anchor(&function.file, function.line),
        escape(&function.name),
        location(function),
        step_cells(profile, function.steps),
        profile.percent(function.total_steps),
    )
}

fn files(profile: &Profile, source: &SourceFiles) -> String {
    let most = profile.lines.first().map_or(1, |line| line.steps) as f64;
    let mut html = String::new();
    for (name, lines) in profile.annotate(source) {
        html += &format!(
            "<h2>{}</h2>\n<div class=\"scroll\"><table class=\"source\">\n\
             <tr><th class=\"number\">Steps<th class=\"number\">Share<th class=\"number\">Line<th>Source\n",
            escape(&name)
        );
        for line in lines {
            html += &format!(
                "<tr id=\"{}\" style=\"--heat:{:.2}\">{}<td class=\"number note\">{}<td>{}\n",
                anchor(&name, line.number),
                line.steps as f64 / most,
                if line.steps > 0 { step_cells(profile, line.steps) } else { "<td><td>".into() },
                line.number,
                escape(&line.text),
            );
        }
        html += "</table></div>\n";
    }
    html
}

fn step_cells(profile: &Profile, steps: u64) -> String {
    format!(
        "<td class=\"number\">{}<td class=\"number\">{}",
        grouped(steps),
        profile.percent(steps)
    )
}

fn location(function: &FunctionSteps) -> String {
    format!("{}:{}", escape(&function.file), function.line)
}

/// The id of a line, which needs no escaping in a page or an address.
fn anchor(file: &str, line: usize) -> String {
    let safe =
        |c: char| if c.is_ascii_alphanumeric() { c.into() } else { format!("_{:x}_", c as u32) };
    format!("{}-{line}", String::from_iter(file.chars().map(safe)))
}

/// Text that stays text, in an element or in an attribute with double quotes.
fn escape(text: &str) -> String {
    html(&one_line(text, usize::MAX))
}
