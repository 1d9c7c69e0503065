//! The findings as one page that needs no script and no other file.

use super::findings::{Findings, Table};
use super::moves::HEADS;
use super::plots;
use super::text::{LETTERS, cells};

const STYLE: &str = include_str!("report.css");
const MOST_STALLS: usize = 50;

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn report(findings: &Findings) -> String {
    let title = escape(&findings.title);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Paperwick balance: {title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n<p>"
    );
    page += &findings.swept.as_ref().map_or_else(|| figures(findings), |path| sweep(findings, path));
    page += "<table>\n";
    for table in &findings.moves {
        let heads = String::from_iter(HEADS.map(|head| format!("<th class=\"n\">{head}</th>")));
        page += &format!("<tr class=\"head\"><th>{}</th>{heads}</tr>\n", escape(&findings.title_of(table)));
        for row in &table.rows {
            let cells = String::from_iter(row[1..].iter().map(|cell| format!("<td class=\"n\">{cell}</td>")));
            page += &format!("<tr><td>{}</td>{cells}</tr>\n", escape(&row[0]));
        }
    }
    page += "</table>\n";
    if !findings.stalls.is_empty() {
        page += &format!("<h2>Runs that reached the tick limit: {}</h2>\n<pre>", findings.stalls.len());
        page.extend(findings.stalls.iter().take(MOST_STALLS).map(|(_, command)| escape(command) + "\n"));
        page += "</pre>\n";
    }
    page + "</html>\n"
}

fn sweep(findings: &Findings, path: &str) -> String {
    let mut page = format!("For each {}. Whiskers are 95% confidence intervals.</p>\n", escape(path));
    for table in &findings.tables {
        let axis = plots::Axis::of(table);
        for row in &table.rows {
            let plot = axis.curve(row, table.par, &findings.contents);
            page += &format!(
                "<figure><h2>{}<br><i>{}</i></h2>{plot}</figure>\n",
                table.title,
                escape(&row.label)
            );
        }
    }
    page
}

fn figures(findings: &Findings) -> String {
    let (mut page, compares) = (String::new(), findings.contents.len() > 1);
    for (index, (letter, name)) in LETTERS.iter().zip(&findings.contents).enumerate() {
        let (mark, letter) = (plots::MARKS[index], if compares { letter } else { "" });
        page +=
            &format!("<b style=\"color: {}\">{mark} {letter}</b> {}<br>", plots::COLORS[index], escape(name));
    }
    page += "Brackets and whiskers are 95% confidence intervals.";
    if compares {
        page += " Both played the same seeds. A change is starred if its interval leaves out 0, which about one \
                 in twenty does by chance.";
    }
    page += "</p>\n<div class=\"spreads\">\n";
    for spread in &findings.spreads {
        page += &format!("<figure><h2>{}</h2>{}</figure>\n", escape(&spread.title), plots::histogram(spread));
    }
    page += "</div>\n<table>\n";
    page.extend(findings.tables.iter().map(|table| section(table, compares)));
    page + "</table>\n"
}

fn section(table: &Table, compares: bool) -> String {
    let heads: &[&str] = if compares { &["A", "B", "B &minus; A"] } else { &[""] };
    let heads: String = heads.iter().map(|head| format!("<th class=\"n\">{head}</th><th></th>")).collect();
    let axis = plots::Axis::of(table);
    let mut html =
        format!("<tr class=\"head\"><th>{}</th>{heads}<th>{}</th></tr>\n", table.title, axis.ruler());
    for row in &table.rows {
        html += &format!("<tr><td>{}</td>", escape(&row.label));
        for (index, [value, interval]) in cells(row, table.unit).iter().enumerate() {
            let (class, star) = if index == 2 && row.has_changed() { (" changed", " *") } else { ("", "") };
            html +=
                &format!("<td class=\"n{class}\">{value}</td><td class=\"i{class}\">{interval}{star}</td>");
        }
        html += &format!("<td>{}</td></tr>\n", axis.whiskers(row, table.par));
    }
    html
}
