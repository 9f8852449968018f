from tests.serve.guests import open_room


async def test_a_guest_learns_at_the_table_and_is_called_back(own_home):
    async with open_room(own_home) as room:
        anna, ben = await room.pair("dame")
        await ben.sees("Press y")
        await ben.does("y", "1 of 6")
        await anna.sees("Press y")
        await anna.does("/c3-d4\r", "Anna moved c3-d4")
        await ben.sees("Your turn at the table")
        await ben.does("\x0e", "Anna moved c3-d4")
        assert "Press y" not in ben.text + anna.text
