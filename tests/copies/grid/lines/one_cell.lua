-- Takes the cell that closes the most lines to the opponent.
function move(g)
  local n = #g.board
  local function free(at)
    for k = 1, n do
      if at(k) == g.me then return 0 end
    end
    return 1
  end
  local function worth(c)
    return free(function(k) return g.board[c.row][k] end)
      + free(function(k) return g.board[k][c.col] end)
      + (c.row == c.col and free(function(k) return g.board[k][k] end) or 0)
      + (c.row + c.col == n + 1 and free(function(k) return g.board[k][n + 1 - k] end) or 0)
  end
  local i = 1
  for j = 2, #g.moves do
    if worth(g.moves[j]) > worth(g.moves[i]) then i = j end
  end
  return g.moves[i]
end
