-- expect: load
-- says: return bot
local bot = {}
function bot.move(game) return game.moves[1] end -- here
