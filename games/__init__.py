from games import renamed

renamed.install()
