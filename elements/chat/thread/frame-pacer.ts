/** Lets a thread draw at once, but at most once a frame. */
export class FramePacer {
  /** The time of the frame that was last drawn. */
  private drawnAt?: unknown;

  /** A promise of the next frame if this one has been drawn already, and otherwise `undefined`. */
  nextTurn(): Promise<unknown> | undefined {
    return this.drawnAt === document.timeline?.currentTime ? new Promise(requestAnimationFrame) : undefined;
  }

  markDrawn(): void {
    this.drawnAt = document.timeline?.currentTime;
  }
}
