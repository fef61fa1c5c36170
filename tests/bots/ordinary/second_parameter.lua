local bot = {}

function bot.move(state, depth)
  return state.moves[depth or 1]
end

return bot
