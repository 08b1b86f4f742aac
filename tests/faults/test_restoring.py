import shutil

from tests.support.terminal import homeroom


def test_a_backup_of_a_running_server_brings_back_a_lost_folder(server, launch, tmp_path):
    player, folder = server.new_table().invites("Zoë"), server.database.parent
    player.say("Kept")
    assert homeroom("backup", tmp_path / "copy", "--data", folder).exit_code == 0
    player.say("Too late")
    server.kill()
    shutil.rmtree(folder)
    folder.mkdir()
    shutil.copy(tmp_path / "copy", server.database)
    assert player.at(launch().ready()).heard() == ["Kept"]
