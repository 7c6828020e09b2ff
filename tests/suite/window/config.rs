//! The config file belongs to the person.

use super::*;

const CONFIG: &str = "data/settings.toml";

fn window_on(desk: &Rc<Desk>) -> Person {
    Person::opening(desk.clone(), ProgramSource::File(desk.path("game.bas")))
}

fn desk_with(config: &str) -> Rc<Desk> {
    Desk::new().with("game.bas", "10 STOP").with("other.bas", "10 STOP").with(CONFIG, config).into()
}

#[test]
fn only_what_has_changed_is_written() {
    let desk = desk_with("# Mine\nvolume = 4 # quiet\nVolume = 3\n");
    window_on(&desk)
        .is_told("no setting called Volume")
        .does(Action::ChangeVolume(1))
        .app
        .close(false);
    let text = desk.text(CONFIG);
    assert!(
        text.starts_with("# Mine\nvolume = 5 # quiet\nVolume = 3\nrecent")
            && !text.contains("width"),
        "{text}"
    );
}

#[test]
fn a_change_in_one_window_outlasts_the_closing_of_another() {
    let desk = desk_with("");
    let (mut one, mut two) = (window_on(&desk), window_on(&desk));
    one.does(Action::ChangeVolume(-3))
        .does(Action::ChangeArrows(1))
        .opens("other.bas")
        .app
        .close(false);
    two.does(Action::ChangeGamepad(1)).app.note_size(800, 600);
    two.app.close(false);
    assert_contains(&desk.text(CONFIG), "width = 800");
    window_on(&desk)
        .finds_on(app::Page::Display, "Volume < 4 >")
        .finds_on(app::Page::Recent, "other.bas")
        .finds_on(app::Page::Controls, "Arrows and Tab < Kempston >\nGamepad (none) < Sinclair >");
}

#[test]
fn a_mistake_is_given_with_its_line_and_the_file_is_left_alone() {
    let text = "width = 900\n\nvolume = \"loud\"\n";
    let desk = desk_with(text);
    let mut person = window_on(&desk);
    person
        .is_told("warning: settings.toml is not used or changed: line 3")
        .does(Action::ChangeVolume(1))
        .app
        .close(false);
    assert_eq!(desk.text(CONFIG), text);
}
