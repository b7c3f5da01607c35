from db.games import log


def last_step(store, game):
    with store.read() as session:
        return log.find(session, game).step
