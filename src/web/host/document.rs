//! Markdown as a tree of the few elements that the page builds, so that no markup is ever sent.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;

/// Deeper elements give their contents to the one above.
const MAX_DEPTH: usize = 32;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Node {
    Text(String),
    Element { tag: &'static str, href: Option<String>, children: Vec<Node> },
}

/// HTML in it stays text, but for comments, which are left out. Only links to the web are kept.
pub(super) fn parse(markdown: &str) -> Vec<Node> {
    let element = |tag, children| Node::Element { tag, href: None, children };
    // Each open element, and what the one around it holds so far.
    let (mut open, mut nodes) = (Vec::<(Tag<'_>, Vec<Node>)>::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(tag) => open.push((tag, std::mem::take(&mut nodes))),
            Event::End(_) => {
                let Some((tag, outer)) = open.pop() else { continue };
                let children = std::mem::replace(&mut nodes, outer);
                let is_comment = tag == Tag::HtmlBlock
                    && matches!(children.first(), Some(Node::Text(it)) if it.trim_start().starts_with("<!--"));
                let is_in_head = matches!(open.last(), Some((Tag::TableHead, _)));
                match name(&tag, is_in_head).filter(|_| open.len() < MAX_DEPTH) {
                    _ if is_comment => {}
                    Some(name) => {
                        nodes.push(Node::Element { tag: name, href: href(&tag), children })
                    }
                    None => nodes.extend(children),
                }
            }
            Event::Code(text) => nodes.push(element("code", vec![Node::Text(text.into_string())])),
            Event::InlineHtml(text) if text.starts_with("<!--") => {}
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                nodes.push(Node::Text(text.into_string()))
            }
            Event::SoftBreak => nodes.push(Node::Text(" ".into())),
            Event::HardBreak => nodes.push(element("br", Vec::new())),
            Event::Rule => nodes.push(element("hr", Vec::new())),
            _ => {}
        }
    }
    nodes
}

fn name(tag: &Tag<'_>, is_in_head: bool) -> Option<&'static str> {
    Some(match tag {
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { level, .. } => ["h1", "h2", "h3"][(*level as usize).min(3) - 1],
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell if is_in_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        _ => return href(tag).map(|_| "a"),
    })
}

fn href(tag: &Tag<'_>) -> Option<String> {
    let (Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = tag else { return None };
    ["https://", "http://", "mailto:"]
        .iter()
        .any(|it| dest_url.starts_with(it))
        .then(|| dest_url.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_only_links_to_the_web_are_kept() {
        let nodes =
            parse("<!-- for staff -->\n\n<b>a</b> [b](javascript:x) [c](https://example.org)");
        let expected = r#"[{"tag":"p","href":null,"children":["<b>","a","</b>"," ","b"," ",{"tag":"a","href":"https://example.org","children":["c"]}]}]"#;
        assert_eq!(serde_json::to_string(&nodes).unwrap(), expected);
        assert!(serde_json::to_string(&parse(&">".repeat(100_000))).unwrap().len() < 2000);
    }
}
