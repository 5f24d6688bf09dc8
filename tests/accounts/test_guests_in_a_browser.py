from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, assert_sound_in_both_themes, fresh_name, sign_up


def test_a_guest_opens_a_table_changes_device_and_signs_in(phone, desktop):
    account = sign_up(desktop)
    phone.goto("/")
    phone.get_by_role("link", name="Play friends").click()
    phone.get_by_label("Your name").fill(guest := fresh_name("Lola"))
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Carry on").click()
    phone.get_by_role("button", name="Open the table").click()
    expect(phone.locator("#room")).to_contain_text(guest)
    table = phone.url

    phone.goto("/settings/guest/")
    link = phone.input_value("#link")
    phone.get_by_role("main").get_by_role("link", name="Sign out").click()
    expect(phone.get_by_text("A guest has no password.")).to_be_visible()
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Sign out").click()

    phone.goto(link)
    phone.reload()
    expect(phone.get_by_label("Your private link")).to_have_value(link)
    phone.goto("/accounts/login/")  # as in an installed app, which has no address bar
    phone.get_by_role("link", name="I have a guest's private link").click()
    phone.get_by_label("Your private link").fill(link)
    assert_sound_in_both_themes(phone)
    phone.get_by_role("button", name="Carry on").click()
    expect(phone.get_by_text(f"You are the guest {guest}")).to_be_visible()

    phone.goto("/accounts/login/")
    phone.fill("[name=login]", account)
    phone.fill("[name=password]", PASSWORD)
    phone.press("[name=password]", "Enter")
    expect(phone.get_by_text(f"What you played as {guest} is now in this account.")).to_be_visible()
    desktop.goto(table)
    expect(desktop.locator("#room")).to_contain_text(account)
