//! What a template's own ways of escaping do, in each format.

use crate::Desk;

#[test]
fn escaping_follows_the_format_and_the_template() {
    let raw = "*A* <b> 1/2";
    let html = "*A* &lt;b&gt; 1/2";
    for (format, escaped) in [("md", r"\*A\* &lt;b&gt; 1/2"), ("text", raw), ("html", html)] {
        let templates = [
            ("{{ title }}", escaped),
            ("{{ title | e }}", escaped),
            ("{{ title | escape | e }}", escaped),
            ("{{ [title, '' | safe] | join }}", escaped),
            ("{{ title ~ '' | safe }}", escaped),
            ("{{ title | replace('x', 'y' | safe) }}", escaped),
            ("{% set kept %}{{ title }}{% endset %}{{ kept }}", escaped),
            ("{% autoescape true %}{{ title }}{% endautoescape %}", escaped),
            ("{% autoescape false %}{{ title | e }}{% endautoescape %}", escaped),
            ("{% autoescape false %}{{ title }}{% endautoescape %}", raw),
            ("{{ title | safe }}", raw),
            ("{% autoescape 'html' %}{{ title }}{% endautoescape %}", html),
        ];
        let desk = Desk::with("a.odds", format!("title {raw}\nd6"));
        for (template, wanted) in templates {
            desk.write("card", template);
            let text = desk.run(&format!("report a.odds --template card --format {format}")).answered();
            assert_eq!(text, wanted, "{template} in {format}");
        }
    }
}
