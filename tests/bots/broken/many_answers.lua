-- expect: illegal
-- says: the move is nil
function move(game)
  return table.unpack({}, 1, 5000) -- here
end
